// Small pieces of English.

/** A cell's name, such as r1c2, keeps its small letter. */
export const capital = (text: string): string =>
  /^r\d+c\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string): string =>
  capital(text) + (text === "" || /[.?!]$/.test(text) ? "" : ".");

export const grouped: (count: number) => string = new Intl.NumberFormat("en").format;

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A name from the library, such as `hidden-single`, `anti-knight` or `xy-wing`, as a label. */
export function label(name: string): string {
  const isInitials = (word: string): boolean => /^([vwxyz]+|aic|als|bug)$/.test(word);
  const joined = name.split("-").map((word) => {
    if (isInitials(word)) return `${word.toUpperCase()}-`;
    return word === "anti" || word === "non" ? `${word}-` : `${word} `;
  });
  return capital(joined.join("").slice(0, -1));
}
