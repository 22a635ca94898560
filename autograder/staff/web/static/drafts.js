// Nothing that was typed is lost. Each window keeps its own draft of each form in the browser until that form is saved.
const PREFIX = `draft ${document.body.dataset.term} `;
const TYPED = "textarea, input:not([type=hidden], [name=who]), select[name]";

// A copied tab starts with the storage of its original, so a window is known by its name, which is not copied.
window.name ||= crypto.randomUUID();

// Each window has its own assistant. The server's cookie only suggests a name to a new one.
function sign() {
  const field = document.querySelector("header [name=who]"), isSignedIn = field.type === "hidden";
  const who = (!isSignedIn && sessionStorage.getItem("who")) || field.defaultValue;
  sessionStorage.setItem("who", who);
  document.querySelectorAll("[name=who]").forEach(input => input.value = who);
}
document.addEventListener("input", ({target}) => {
  if (target.name !== "who") return;
  sessionStorage.setItem("who", target.value.trim());
  document.querySelectorAll("[name=who]").forEach(input => { if (input !== target) input.value = target.value; });
});

const keyOf = name => `${PREFIX}${name} ${window.name}`;
const fieldsOf = form => [...form.querySelectorAll(TYPED)];
const nameOf = field => field.type === "checkbox" ? `${field.name} ${field.value}` : field.name;
const valueOf = field => field.type === "checkbox" ? field.checked : field.value;
const isChanged = field => field.type === "checkbox" ? field.checked !== field.defaultChecked
  : field.tagName !== "SELECT" && field.value !== field.defaultValue;

function draftsOf(name) {
  const who = sessionStorage.getItem("who");
  return Object.keys(localStorage).filter(key => key.startsWith(`${PREFIX}${name} `))
    .map(key => ({key, ...JSON.parse(localStorage.getItem(key))}))
    .filter(draft => draft.key === keyOf(name) || !who || !draft.who || draft.who === who)
    .sort((one, other) => (other.key === keyOf(name)) - (one.key === keyOf(name)) || other.time - one.time);
}

function keep(form, from = form.dataset.from) {
  const name = form.elements.draft.value, fields = fieldsOf(form);
  if (!fields.some(isChanged) && !form.dataset.refused) return localStorage.removeItem(keyOf(name));
  const values = Object.fromEntries(fields.map(field => [nameOf(field), valueOf(field)]));
  localStorage.setItem(keyOf(name), JSON.stringify({values, from, who: sessionStorage.getItem("who"), time: Date.now()}));
}

// A draft that was taken over from another window goes too, unless that window has gone on typing.
function forget(name) {
  const own = JSON.parse(localStorage.getItem(keyOf(name)));
  for (const draft of draftsOf(name)) {
    if (draft.key === keyOf(name) || `${draft.key} ${draft.time}` === own?.from) localStorage.removeItem(draft.key);
  }
}

function restore(form) {
  const name = form.elements.draft.value, [draft] = draftsOf(name);
  if (!draft) return;
  for (const field of fieldsOf(form).filter(field => nameOf(field) in draft.values)) {
    field[field.type === "checkbox" ? "checked" : "value"] = draft.values[nameOf(field)];
  }
  form.dataset.from = draft.key === keyOf(name) ? draft.from ?? "" : `${draft.key} ${draft.time}`;
  keep(form);
  if (!fieldsOf(form).some(isChanged)) return;
  const notice = document.getElementById("restored").content.firstElementChild.cloneNode(true);
  notice.querySelector("button").addEventListener("click", () => {
    forget(name);
    form.reset();
    notice.remove();
    sign();
    form.dispatchEvent(new Event("change"));
  });
  form.prepend(notice);
  form.dataset.restored = "yes";
  const folded = form.closest("details");
  if (folded) folded.open = true;
}

sign();
const {savedDraft, refusedDraft} = document.body.dataset;
if (savedDraft) forget(savedDraft);
for (const form of document.querySelectorAll("form:has([name=draft]):not(.confirming)")) {
  if (form.elements.draft.value === refusedDraft) {
    form.dataset.refused = "yes";
    keep(form);
  } else restore(form);
  form.addEventListener("input", () => keep(form));
}
// A page that Back brings out of the browser's memory may show what has since been changed.
addEventListener("pageshow", event => { if (event.persisted) location.reload(); });
