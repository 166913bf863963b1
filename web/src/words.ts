// Small pieces of English.

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string): string =>
  capital(text) + (text === "" || /[.?!]$/.test(text) ? "" : ".");

export const grouped: (count: number) => string = new Intl.NumberFormat("en").format;

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
