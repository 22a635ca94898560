// A regrade request stays in the browser until the page shows it as sent.
const form = document.getElementById("ask"), key = `regrade ${form.dataset.draft}`;
const {part, text} = form.elements, draft = JSON.parse(localStorage.getItem(key));
const sent = [...document.querySelectorAll(".asked")].map(element => element.textContent);

if (draft && !text.value) {
  if (sent.includes(draft.text.trim())) localStorage.removeItem(key);
  else [part.value, text.value] = [draft.part, draft.text];
}
form.addEventListener("input", () => localStorage.setItem(key, JSON.stringify({part: part.value, text: text.value})));
addEventListener("pageshow", event => { if (event.persisted) location.reload(); });
