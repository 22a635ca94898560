// Making elements. A string always becomes text, never markup.

export const byId = (name) => document.getElementById(`work-${name}`);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, text);

/** Show a piece of what Python gave. Only `html`, which the student's own cell has asked for, is markup. */
export function addOutput(place, kind, content) {
  if (kind === "text" && place.lastChild?.className === "text") {
    place.lastChild.append(content);
  } else if (kind === "html") {
    place.append(element("div", { className: "shown", innerHTML: content, tabIndex: 0 }));
  } else {
    place.append(element(kind === "note" ? "p" : "pre", { className: kind }, content));
  }
}
