// The students' pages work without this script. It makes uploads smaller, and shows results as they come.
const IGNORED = /\/(\.[^/]*|__pycache__|site-packages|node_modules|venv)(\/|$)/;
const form = document.getElementById("hand-in");

form?.querySelector("[webkitdirectory]").addEventListener("change", ({target}) => {
  const kept = new DataTransfer();
  for (const file of target.files) if (!IGNORED.test(file.webkitRelativePath)) kept.items.add(file);
  target.files = kept.files;
});

form?.addEventListener("submit", event => {
  const files = [...form.querySelectorAll("[type=file]")].flatMap(input => [...input.files]);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > form.dataset.maxMb * 2 ** 20 || files.length > form.dataset.maxFiles) {
    event.preventDefault();
    document.getElementById("refusal").textContent = form.dataset.tooLarge;
  }
});

const outcome = document.querySelector("#outcome[data-waiting]");
for (let pause = 500; outcome; pause = Math.min(1.3 * pause, 10000)) {
  await new Promise(resolve => setTimeout(resolve, pause));
  const html = await fetch(location.href).then(response => response.text(), () => "");
  const finished = new DOMParser().parseFromString(html, "text/html").querySelector("#outcome:not([data-waiting])");
  if (finished) {
    outcome.replaceChildren(...finished.childNodes);
    break;
  }
}
