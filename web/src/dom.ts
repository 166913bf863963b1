// Finds and makes elements. Children are nodes or plain text, so a user's words never become markup.

type Attributes = Record<string, string | number | boolean>;
type Child = Node | string;

/** The element with this id, which must be of this kind. */
export function byId<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  attributes: Attributes,
  action: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

export function onClick(id: string, action: () => void): void {
  part(id).addEventListener("click", action);
}

/** One of the symbols in `index.html`. */
export function icon(name: string): SVGElement {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/** A picture by the library, which has escaped any text in it. */
export function picture(markup: string): SVGSVGElement {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const root = template.content.firstElementChild;
  return root instanceof SVGSVGElement ? root : svg("svg");
}

/** Whether keys and pastes on this target belong to a field or a dialog, and not to the grid. */
export function takesText(target: EventTarget | null): boolean {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox]), dialog";
  return target instanceof Element && target.closest(fields) !== null;
}
