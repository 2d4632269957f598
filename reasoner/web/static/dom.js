// Building the page. A string is only ever added as text, never parsed as markup.

export const $ = (selector) => document.querySelector(selector);

/** Make an element, as in `h("p.hint", {title}, "words")`. Children that are false or null are dropped. */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice("on".length), value);
    else if (value != null && value !== false) element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

export const hint = (words) => h("p.hint", {}, words);

export const failure = (error) => h("pre.notice.error", { role: "alert" }, error.message);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A heading and its list, or nothing if there are no items. */
export const titled = (title, items) => items.length > 0 && [h("h3", {}, title), h("ul.rows", {}, items)];

/** Show SVG as an image, in which nothing can run. */
export function picture(svg, description) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = h("img", { src, alt: description, onload: () => URL.revokeObjectURL(src) });
  const toggle = () => figure.classList.toggle("full");
  const onkeydown = (event) => event.key === "Enter" && toggle();
  const figure = h("figure", { tabindex: 0, title: "Click or press Enter to zoom", onclick: toggle, onkeydown }, image);
  return figure;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
