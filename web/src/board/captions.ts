// The words that the library writes under a grid, for rules that have no shape.

/** Takes them out of a picture, which leaves it square. */
export function takeCaptions(picture: SVGSVGElement): string[] {
  const { y, width } = picture.viewBox.baseVal;
  const texts = [...picture.querySelectorAll("text")];
  const captions = texts.filter((text) => Number(text.getAttribute("y")) > y + width);
  for (const caption of captions) caption.remove();
  return captions.map((caption) => caption.textContent ?? "");
}
