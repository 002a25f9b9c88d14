// The evidence page: the figure that the address names, and its rows. Data only ever becomes text nodes.
"use strict";

(() => {
  const { load, batches, stateOf, mayLeaveOut } = window.marbreRows;
  const PAGE = 25;
  const EXCERPT = 500;
  const LONG_FACT = 40;
  const MAIN_FACTS = ["model", "answer", "gold", "set_aside"];
  const FILTERS = {
    flag: { all: "Toutes", counted: "Comptées", uncounted: "Non comptées", out: "Hors calcul" },
    value: { all: "Toutes", counted: "Valeur non nulle", uncounted: "Valeur nulle", out: "Hors calcul" },
    pair: { all: "Toutes", counted: "Accords", uncounted: "Désaccords", out: "Hors calcul" },
    derived: {},
  };
  const BADGES = {
    flag: { counted: "Comptée", uncounted: "Non comptée", out: "Hors calcul" },
    value: { out: "Hors calcul" },
    pair: { counted: "Accord", uncounted: "Désaccord", out: "Hors calcul" },
  };
  const SCRIPTS = [[/\p{Script=Arabic}/u, "ar"], [/\p{Script=Hebrew}/u, "he"]];
  const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

  const part = (name) => document.getElementById(`evidence-${name}`);
  const form = part("filters");
  const release = document.querySelector(".evidence").dataset;
  const opening = { title: part("title").textContent, definition: part("definition").textContent, tab: document.title };
  const french = new Intl.NumberFormat("fr-FR", { maximumFractionDigits: 6 });
  const number = (value) => french.format(value);
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  let names, current, search;

  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children.filter(Boolean));
    return node;
  }

  // Text from data keeps its own direction, and shows the characters that would act instead of being seen.
  function isolated(text, tag = "bdi", className = "") {
    const code = (character) => `⟨U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
    const node = element(tag, className, text.replace(UNSEEN, code));
    node.dir = "auto";
    const letter = text.match(/\p{L}/u)?.[0] ?? "";
    const language = SCRIPTS.find(([script]) => script.test(letter))?.[1];
    if (language) node.lang = language;
    return node;
  }

  function excerpt(text, tag, className) {
    if (text.length <= EXCERPT * 1.2) return [isolated(text, tag, className)];
    const short = isolated(`${text.slice(0, EXCERPT).replace(/[\ud800-\udbff]$/, "")}…`, tag, className);
    const more = `Tout afficher (${number(text.length)} caractères)`;
    const button = element("button", "evidence-more", more);
    button.type = "button";
    button.ariaExpanded = "false";
    button.onclick = () => {
      const opens = button.ariaExpanded === "false";
      button.previousSibling.replaceWith(opens ? isolated(text, tag, className) : short);
      button.ariaExpanded = String(opens);
      button.textContent = opens ? "Réduire" : more;
      if (!opens) button.scrollIntoView({ block: "nearest" });
    };
    return [short, button];
  }

  const labelled = (text) => text.split("`").map((piece, index) => (index % 2 ? element("code", "", piece) : piece));
  const valueName = (dimension, value) => names.get(dimension)?.values.get(value) || value;

  function shown(column, value) {
    if (typeof value === "boolean") return value ? "oui" : "non";
    if (typeof value === "number") return Number.isInteger(value) ? String(value) : number(value);
    return value === null ? "" : value && valueName(column, value);
  }

  function place(at) {
    return at.map(([dimension, value]) => {
      const name = element("small", "", names.get(dimension)?.label ?? dimension);
      return element("span", "", name, " ", isolated(valueName(dimension, value) || "(vide)"), " ");
    });
  }

  // One verdict

  function fact(heading, text) {
    const value = element("dd", "", ...(text ? excerpt(text, "bdi") : ["—"]));
    return element("div", text.length > LONG_FACT ? "long" : "", element("dt", "", heading), value);
  }

  function verdict(row, paired) {
    const { table, measure, at } = current;
    const settled = (column) => at.has(column) && !["answer", "gold"].includes(column) && !(paired && column === measure.trace.pair[0]);
    const shownFacts = Object.entries(table.headings)
      .filter(([column]) => !["raw", "file", "line", table.unit].includes(column) && !settled(column))
      .map(([column, heading]) => [column, heading, shown(column, row.get(column))])
      .filter(([column, , text]) => text || column === "answer");
    const isMain = ([column, , text]) => MAIN_FACTS.includes(column) || text.length > LONG_FACT;
    const list = (className, facts) => facts.length && element("dl", className, ...facts.map(([, heading, text]) => fact(heading, text)));
    const lists = [list("", shownFacts.filter(isMain)), list("minor", shownFacts.filter((found) => !isMain(found)))];
    const raw = row.get("raw");
    const answer = raw === null || (raw === "" && !row.get("file")) ? null : element(
      "div",
      "evidence-raw",
      element("p", "evidence-label", table.headings.raw),
      ...(String(raw).trim() ? excerpt(String(raw), "pre", "raw") : [element("p", "evidence-empty", "Réponse vide")]),
    );
    const errors = Object.entries(table.errors).filter(([column]) => row.get(column));
    const line = row.get("line") ? `, ligne\u00a0${row.get("line")}` : "";
    const source = row.get("file") && element("span", "evidence-source", isolated(String(row.get("file"))), line);
    const foot = element("p", "evidence-foot", ...errors.map(([, label]) => element("span", "badge notice", label)), source);
    return element("div", "evidence-verdict", answer, shownFacts.length && element("div", "evidence-facts", ...lists), foot.firstChild && foot);
  }

  function item(row) {
    const { table, measure } = current;
    const state = stateOf(row);
    const over = row.denominator === 1 ? "" : ` sur ${number(row.denominator)}`;
    const badge = BADGES[measure.kind] && (BADGES[measure.kind][state] ?? `Valeur\u00a0: ${number(row.numerator)}${over}`);
    const times = measure.kind === "flag" && row.numerator > 1 ? ` ${row.numerator}\u00a0fois` : "";
    const head = element(
      "div",
      "evidence-unit",
      element("p", "", ...excerpt(shown("", row.get(table.unit)), "bdi")),
      badge && element("span", `badge ${state}`, badge + times),
    );
    const sides = [row, row.other].filter(Boolean).map((side) => verdict(side, Boolean(row.other)));
    return element("li", row.other ? "paired" : "", head, element("div", "evidence-sides", ...sides));
  }

  // The list

  // How many rows each filter holds, where the cell's own counts say so.
  function totals({ kind, trace }, [, , numerator, denominator]) {
    if (kind === "derived" || kind === "value" || trace.terms.length > 1 || denominator === null) return {};
    const split = numerator === null ? {} : { counted: numerator, uncounted: denominator - numerator };
    return { all: denominator, ...split };
  }

  function matcher(text) {
    const wanted = fold(text.trim());
    const columns = Object.keys(current.table.headings);
    const holds = (row) => columns.some((column) => fold(shown(column, row.get(column))).includes(wanted));
    return (row) => !wanted || holds(row) || (row.other && holds(row.other));
  }

  function filter() {
    const { table, measure, at, counts } = current;
    const state = form.elements.state.value || "all";
    const text = form.elements.text.value;
    const total = text.trim() ? undefined : counts[state];
    search = { source: batches(table, measure, at, state), keeps: matcher(text), rows: [], read: 0, done: false, total };
    return turn(0);
  }

  // Reads no further than this page needs, and shows rows as they come.
  async function turn(page) {
    const mine = search;
    const ticket = (mine.ticket = {});
    const live = () => search === mine && mine.ticket === ticket;
    const enough = () => mine.done || mine.rows.length >= (mine.total ?? Infinity) || mine.rows.length > (page + 1) * PAGE;
    mine.page = page;
    part("rows").replaceChildren();
    part("rows").start = page * PAGE + 1;
    part("rows").ariaBusy = "true";
    part("fault").hidden = true;
    try {
      while (live()) {
        const ended = enough();
        paint(ended);
        if (ended) return;
        const { value, done } = await mine.source.next();
        mine.done = done;
        mine.read += 1;
        for (const row of value ?? []) if (mine.keeps(row)) mine.rows.push(row);
      }
    } catch (error) {
      if (live()) fail(error);
    }
  }

  function paint(ended) {
    const { rows, page, done, read } = search;
    const [first, list] = [page * PAGE, part("rows")];
    list.append(...rows.slice(first + list.children.length, first + PAGE).map(item));
    list.ariaBusy = String(!ended);
    const [last, total] = [first + list.children.length, done ? rows.length : search.total];
    const range = last === first + 1 ? `Ligne ${number(last)}` : `Lignes ${number(first + 1)} à ${number(last)}`;
    const progress = Math.floor((10 * read) / (current.table.chunks.length + 1)) * 10;
    let status = total === undefined ? range : `${range} sur ${number(total)}`;
    if (last === first) status = "Aucune ligne ne correspond.";
    if (!ended) status = progress ? `Recherche… ${progress}\u00a0%` : "Chargement…";
    if (part("status").textContent !== status) part("status").textContent = status;
    part("previous").disabled = page === 0;
    part("next").disabled = rows.length <= first + PAGE;
    part("pager").hidden = part("previous").disabled && part("next").disabled;
  }

  function fail(error) {
    part("fault").hidden = false;
    part("fault").textContent = `Un fichier n’a pas pu être chargé (${error.message}). Rechargez la page, ou cherchez ces lignes dans l’archive de l’étude.`;
    part("status").textContent = "";
  }

  // The figure

  const encoded = (text) => encodeURIComponent(text).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);

  function figureId(study, measure, at = []) {
    const query = at.toSorted(([a], [b]) => (a < b ? -1 : 1)).map((entry) => entry.map(encoded).join("="));
    return `${encoded(study)}/${encoded(measure.id)}${query.length ? "?" : ""}${query.join("&")}`;
  }

  function offer(choices) {
    part("choices").replaceChildren();
    for (const [id, ...content] of choices) {
      const link = element("a", "", ...content);
      link.href = `#${id}`;
      part("choices").append(element("li", "", link));
    }
  }

  function counts({ kind, unit, trace }, [, , numerator, denominator, aside], table) {
    const of = kind === "flag" && trace.terms.length === 1 ? ` ${table.label}` : "";
    const parts = [];
    if (denominator !== null && (numerator === null || kind === "derived")) parts.push(`effectif\u00a0: ${number(denominator)}`);
    else if (denominator !== null) parts.push(`${unit === "count" ? "" : `${number(numerator)} `}sur ${number(denominator)}${denominator > 1 ? of : ""}`);
    if (aside) parts.push(`${number(aside)} ${aside > 1 ? "lignes écartées" : "ligne écartée"}`);
    return parts.join(", ");
  }

  function showCell(measure, cell, table) {
    part("at").replaceChildren(...place(cell[0]));
    part("figure").firstElementChild.textContent = cell[1];
    part("figure").lastElementChild.textContent = counts(measure, cell, table);
    if (!table) return;
    current = { table, measure, at: new Map(cell[0]), counts: totals(measure, cell) };
    part("derived").hidden = measure.kind !== "derived";
    form.firstElementChild.hidden = measure.kind === "derived";
    for (const radio of form.elements.state) {
      const [name, count] = [radio.nextElementSibling, current.counts[radio.value]];
      name.textContent = FILTERS[measure.kind][radio.value] ?? "";
      name.nextElementSibling.textContent = count === undefined ? "" : `(${number(count)})`;
      radio.parentElement.hidden = radio.value === "out" && !mayLeaveOut(table, measure);
    }
    const [, , numerator, denominator, aside] = cell;
    const usual = measure.unit === "count" && measure.kind !== "derived" && numerator ? "counted" : "all";
    form.elements.state.value = denominator === 0 && aside && measure.kind !== "derived" ? "out" : usual;
    form.elements.text.value = "";
    return filter();
  }

  function find(measures) {
    const [path, query = ""] = location.hash.slice(1).split("?");
    const id = new URLSearchParams(`id=${path.slice(path.indexOf("/") + 1)}`).get("id");
    const wanted = new Map(new URLSearchParams(query));
    const measure = measures.find((candidate) => candidate.id === id);
    const cell = measure?.cells.find(([at]) => at.length === wanted.size && at.every(([d, value]) => wanted.get(d) === value));
    return { measure, cell, lost: measure ? wanted.size > 0 && !cell : path.includes("/") };
  }

  async function route() {
    const { tables, study, measures, names: stored } = await load("manifest.js", `?v=${release.version}`);
    names = new Map(stored.map(([dimension, label, values]) => [dimension, { label, values: new Map(values) }]));
    const { measure, cell, lost } = find(measures);
    const table = cell && tables.find(({ name }) => name === measure.trace?.table);
    search = null;
    part("title").replaceChildren(...labelled(measure?.label ?? opening.title));
    part("definition").replaceChildren(...labelled(measure?.definition ?? opening.definition));
    document.title = measure ? `${part("title").textContent} — ${opening.tab}` : opening.tab;
    const visible = { up: measure, siblings: cell?.[0].length, at: cell?.[0].length, figure: cell, list: table, choices: !cell, fault: lost };
    for (const [name, shows] of Object.entries(visible)) part(name).hidden = !shows;
    part("fault").textContent = lost ? "Ce chiffre n’existe pas dans la version actuelle de l’étude. Voici ceux qu’elle contient." : "";
    part("up").href = "#";
    part("siblings").href = `#${measure ? figureId(study, measure) : ""}`;
    const about = cell ? { figure: figureId(study, measure, cell[0]), value: cell[1] } : {};
    part("report").search = new URLSearchParams({ ...release, ...about });
    if (cell) return showCell(measure, cell, table);
    if (measure) offer(measure.cells.map(([at, text]) => [figureId(study, measure, at), element("span", "evidence-at", ...place(at)), element("strong", "", text)]));
    else offer(measures.map((m) => [figureId(study, m), element("span", "", element("strong", "", ...labelled(m.label)), element("small", "", ...labelled(m.definition)))]));
  }

  let typing;
  form.addEventListener("input", ({ target }) => {
    clearTimeout(typing);
    if (target.name === "text") typing = setTimeout(filter, 200);
    else filter();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const [name, step] of [["previous", -1], ["next", 1]]) {
    part(name).addEventListener("click", () => {
      turn(search.page + step);
      part("status").focus({ preventScroll: true });
      form.scrollIntoView();
    });
  }
  addEventListener("hashchange", () => {
    // The skip link changes the fragment too.
    if (document.getElementById(location.hash.slice(1))) return;
    clearTimeout(typing);
    route().catch(fail);
    part("title").focus();
  });
  route().catch(fail);
})();
