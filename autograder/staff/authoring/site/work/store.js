// The student's work, in the browser's local storage. Each file and each cell has a key of its own, so two tabs never
// overwrite each other's other files. Only what differs from the course's version is stored.

export class Store extends EventTarget {
  #unsaved = new Map(); // what the browser has refused to keep

  /** The work belongs to the site's address and the week's package, which both last when the site is built again. */
  constructor(site, name) {
    super();
    this.site = `tokengrade ${site} `;
    this.prefix = `${this.site}${name} `;
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.prefix)) this.announce();
    });
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** Say that something other than typing in this tab has changed the work. */
  announce() {
    this.dispatchEvent(new Event("replaced"));
  }

  #entries() {
    let kept = [];
    try {
      kept = Object.entries(localStorage).filter(([key]) => key.startsWith(this.site));
    } catch {
      // The browser forbids storage. `set` finds that out too, and the page then says so.
    }
    return [...new Map([...kept, ...this.#unsaved])].filter(([, text]) => text !== undefined);
  }

  /** The work of all weeks, as {package: {kind: {name: value}}}. A lab may use an earlier week's code. */
  everything() {
    const work = Object.create(null);
    for (const [key, text] of this.#entries().sort()) {
      const [week, kind, ...name] = key.slice(this.site.length).split(" ");
      work[week] ??= {};
      work[week][kind] ??= Object.create(null);
      work[week][kind][name.join(" ")] = JSON.parse(text);
    }
    return work;
  }

  all(kind) {
    return this.everything()[this.prefix.slice(this.site.length, -1)]?.[kind] ?? {};
  }

  /** With no value, the key is removed. */
  set(kind, name, value) {
    const key = `${this.prefix}${kind} ${name}`;
    const text = JSON.stringify(value);
    try {
      if (text === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
    this.dispatchEvent(new Event("stored"));
  }
}
