// What the theme leaves out for people who use a phone, a keyboard or a screen reader.

for (const box of document.querySelectorAll("article pre, .table-wrapper, .formula")) {
  // A phone shows no scroll bar, so a box that scrolls sideways says so. It takes the focus for the arrow keys.
  const cue = Object.assign(document.createElement("div"), { className: "scroll-cue", hidden: true });
  box.before(cue);
  const update = () => {
    cue.hidden = box.scrollWidth <= box.clientWidth;
    if (cue.hidden) box.removeAttribute("tabindex");
    else box.tabIndex = 0;
  };
  new ResizeObserver(update).observe(box);
  document.fonts.addEventListener("loadingdone", update);
}

// The theme opens its two drawers with checkboxes, and never closes them.
function closeDrawers() {
  for (const toggle of document.querySelectorAll(".sidebar-toggle")) toggle.checked = false;
}
for (const link of document.querySelectorAll(".sidebar-drawer a, .toc-drawer a")) link.addEventListener("click", closeDrawers);
addEventListener("keydown", (event) => event.key === "Escape" && closeDrawers());
addEventListener("pageshow", (event) => event.persisted && closeDrawers());

document.querySelector(".sidebar-drawer").ariaLabel = "Course";
document.querySelector(".toc-drawer").ariaLabel = "On this page";
for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
for (const heading of document.querySelectorAll("th")) {
  // A Markdown table cannot leave a heading out, and an empty one is read aloud as a heading with no name.
  if (!heading.textContent.trim()) heading.replaceWith(document.createElement("td"));
  // A heading takes no name from MathML, so one that is only a symbol needs a label.
  const symbol = heading.querySelector("math");
  if (symbol?.textContent === heading.textContent) symbol.ariaLabel = symbol.textContent;
}
