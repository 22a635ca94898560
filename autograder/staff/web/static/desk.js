// The pages work without scripts. This one adds the keys, the running total, comments at a line, and paired scrolling.
const address = new URL(location);
if (address.searchParams.has("token") || address.searchParams.has("saved")) {
  ["token", "saved"].forEach(name => address.searchParams.delete(name));
  history.replaceState(null, "", address);
}
document.querySelectorAll(".notice button").forEach(button => button.addEventListener("click", () => button.parentElement.remove()));

// A second press while a form is on its way is ignored, so that the answer to the first is the one that is shown.
document.addEventListener("submit", event => {
  if (Date.now() - (event.target.dataset.sent ?? 0) < 3000) event.preventDefault();
  else event.target.dataset.sent = Date.now();
});
document.addEventListener("keydown", event => {
  const form = event.target.closest("form");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form && form.id !== "mark") form.requestSubmit();
});

for (const list of document.querySelectorAll("select.reuse")) {
  list.hidden = false;
  list.addEventListener("change", () => {
    const text = list.form.querySelector("textarea");
    text.value = [text.value.trimEnd(), list.value].filter(Boolean).join("\n");
    list.selectedIndex = 0;
    text.dispatchEvent(new Event("input", {bubbles: true}));
    text.focus();
  });
}

const mark = document.getElementById("mark");
if (mark) {
  const boxes = [...mark.querySelectorAll("[data-points]")], most = Number(mark.dataset.most);
  const showTotal = () => {
    const extra = Number(mark.elements.extra.value.replace(",", ".")) || 0;
    const sum = boxes.filter(box => box.checked).reduce((total, box) => total + Number(box.dataset.points), extra);
    mark.querySelector("output").value = `Total: ${Number(Math.max(0, Math.min(most, sum)).toFixed(2))} of ${most}`;
  };
  showTotal();
  ["input", "change"].forEach(name => mark.addEventListener(name, showTotal));
  document.addEventListener("keydown", event => {
    const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
    const command = event.ctrlKey || event.metaKey;
    const target = [...document.querySelectorAll("[data-key]")].find(each => each.dataset.key === event.key);
    const isFree = !event.target.matches("textarea, select, a, button, summary, header *");
    if (event.key === "Enter" && (command || isFree)) {
      if (!event.repeat) mark.requestSubmit(mark.querySelector(event.shiftKey ? "button[value=next]" : "button.main"));
    } else if (event.key === "Escape") event.target.blur();
    else if (typing || command || event.altKey) return;
    else if (event.key === "0") {
      boxes.forEach(box => box.checked = false);
      mark.elements.extra.value = "0";
      mark.dispatchEvent(new Event("input"));
    } else if (target?.matches("select")) target.focus();
    else if (target) target.matches("a, summary, [type=checkbox]") ? target.click() : target.select();
    else return;
    event.preventDefault();
  });
}

const comment = document.getElementById("comment");
if (comment) {
  const moveToItsLine = () => {
    const {file, line} = comment.elements, row = document.getElementById(`line-${file.value}-${line.value}`);
    row?.after(comment);
    const folded = row?.closest("details");
    if (folded) folded.open = true;
  };
  moveToItsLine();
  if (comment.dataset.refused) comment.scrollIntoView({block: "center"});
  document.querySelectorAll(".source[data-file]").forEach(source => source.addEventListener("click", event => {
    if (!event.target.matches(".row > i")) return;
    comment.elements.file.value = source.dataset.file;
    comment.elements.line.value = event.target.textContent;
    moveToItsLine();
    comment.elements.text.focus();
  }));
}

// The other pane follows, so that the two parts of the match that is nearest to the top stand side by side.
const panes = [...document.querySelectorAll(".pane")];
let follower = null;
panes.forEach((pane, side) => {
  const other = panes[1 - side], heads = [...pane.querySelectorAll("[data-match]")];
  const align = head => {
    const twin = head && other.querySelector(`[data-match="${head.dataset.match}"]`), before = other.scrollTop;
    other.scrollTop = twin ? twin.offsetTop - (head.offsetTop - pane.scrollTop) : pane.scrollTop;
    if (other.scrollTop !== before) follower = other;
  };
  const nearest = () => heads.findLast(head => head.offsetTop <= pane.scrollTop + pane.clientHeight / 3) ?? heads[0];
  pane.addEventListener("scroll", () => follower === pane ? follower = null : align(nearest()));
  heads.forEach(head => head.addEventListener("click", event => {
    event.preventDefault();
    const before = pane.scrollTop;
    pane.scrollTop = head.offsetTop - 8;
    if (pane.scrollTop === before) align(head);
  }));
  if (side === 0) heads[0]?.click();
});
