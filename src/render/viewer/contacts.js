// The list of contacts. Only the rows in sight exist, so it may be long.
/* global byId, clamp, countWhile, element, rounded */
/* exported ContactList */

const ROW_HEIGHT = 26;

class ContactList {
  constructor(film, onChoose) {
    Object.assign(this, { film, onChoose, body: null, chosen: null, clock: 0 });
    this.rows = new Map(); // by index in `listed`
    const kinds = new Set(film.contacts.map((contact) => contact.event));
    byId("event").append(...[...kinds].sort().map((kind) => new Option(kind)));
    byId("event").addEventListener("change", () => this.filter());
    byId("search").addEventListener("input", () => this.filter());
    byId("contacts").addEventListener("scroll", () => this.drawRows());
    this.filter();
  }

  // Lists only one body's contacts, or with null everyone's.
  restrictTo(body) {
    this.body = body;
    this.filter();
  }

  filter() {
    const all = this.film.contacts;
    const [kind, text] = [byId("event").value, byId("search").value.toLowerCase()];
    const named = (body) => body.id.toLowerCase().includes(text);
    this.listed = all.filter(
      ({ event, a, b }) =>
        (!kind || event === kind) &&
        (!this.body || a === this.body || b === this.body) &&
        (!text || named(a) || named(b))
    );
    const { length } = this.listed;
    byId("contact-count").textContent = length < all.length ? `${length} of ${all.length}` : length;
    byId("rows").style.height = `${length * ROW_HEIGHT}px`;
    byId("rows").replaceChildren();
    this.rows.clear();
    this.current = null;
    this.show(this.clock, this.chosen);
  }

  // Marks the chosen contact, or failing that the latest, and keeps it in sight.
  show(clock, chosen) {
    if (chosen !== this.chosen) {
      this.describe(chosen);
      this.current = null; // the details change the room that the list has
    }
    Object.assign(this, { clock, chosen });
    const index = chosen ? this.listed.indexOf(chosen) : -1;
    const current = index >= 0 ? index : this.countUntil((at) => at <= clock) - 1;
    if (current !== this.current) {
      const pane = byId("contacts");
      const top = current * ROW_HEIGHT;
      pane.scrollTop = clamp(pane.scrollTop, top + 2 * ROW_HEIGHT - pane.clientHeight, top);
    }
    this.current = current;
    this.drawRows();
  }

  countUntil(passes) {
    return countWhile(this.listed.length, (i) => passes(this.listed[i].clock));
  }

  // Chooses the next contact, or with a direction of -1 the one before.
  step(direction) {
    const onChosen = this.listed[this.current] === this.chosen;
    const ahead = this.countUntil((at) => at < this.clock);
    const contact = this.listed[onChosen ? this.current + direction : ahead - (direction < 0)];
    if (contact) this.onChoose(contact);
  }

  drawRows() {
    const pane = byId("contacts");
    const first = Math.max(Math.floor(pane.scrollTop / ROW_HEIGHT), 0);
    const end = Math.min(first + Math.ceil(pane.clientHeight / ROW_HEIGHT) + 1, this.listed.length);
    for (const [index, row] of this.rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.rows.delete(index);
    }
    // From the last up, so that the document's order, which the Tab key follows, is the list's.
    for (let index = end - 1, below = null; index >= first; below = this.rows.get(index--)) {
      if (!this.rows.has(index))
        this.rows.set(index, byId("rows").insertBefore(this.makeRow(index), below));
      this.rows.get(index).classList.toggle("current", index === this.current);
      this.rows.get(index).classList.toggle("ahead", index > this.current);
    }
  }

  makeRow(index) {
    const contact = this.listed[index];
    const row = element("button", "", "row");
    row.append(
      element("span", rounded(contact.time, 5)),
      element("span", contact.event, "event"),
      element("span", `${contact.a.id} · ${contact.b.id}`)
    );
    row.dataset.event = contact.event;
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.addEventListener("click", () => this.onChoose(contact));
    return row;
  }

  describe(contact) {
    const facts = contact && {
      a: contact.a.id,
      b: contact.b.id,
      time: `${contact.time}, in frame ${contact.frame}`,
      [this.film.axes.join(", ")]: this.film.describePlace(contact),
      normal: `${contact.nx}, ${contact.ny}`,
      speed: contact.speed,
      impulse: contact.impulse,
    };
    const line = ([name, value]) => [element("dt", name), element("dd", value)];
    byId("details").replaceChildren(...Object.entries(facts || {}).flatMap(line));
  }
}
