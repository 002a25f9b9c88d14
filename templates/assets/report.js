// Turns the form into an issue, an email or a correction file. `marbre correct` reads all of them back.
(() => {
  "use strict";
  const form = document.getElementById("report");
  const fields = form.elements;
  const { channel, target } = form.dataset;
  const result = document.getElementById("report-result");
  const send = document.getElementById("report-send");

  // The description comes last, so that nothing in it can pass for another field.
  const HEADINGS = {
    nature: "Nature", article: "Article", study: "Étude", version: "Version", figure: "Chiffre",
    value: "Valeur affichée", credit: "Nom à citer", description: "Description",
  };
  // Longer addresses are cut or refused by some mail programs, and by the forges' servers.
  const LONGEST = channel === "email" ? 1900 : 7000;

  const chosen = (select) => select.selectedOptions[0]?.dataset ?? {};
  // A space must be %20, since mailto: keeps a "+" as it is.
  const query = (pairs) => Object.entries(pairs).filter(([, value]) => value)
    .map(([key, value]) => `${encodeURIComponent(key)}=${encodeURIComponent(value)}`).join("&");

  function choose(select, value) {
    if ([...select.options].some((option) => option.value === value)) select.value = value;
  }

  function prefill() {
    const given = new URLSearchParams(location.search);
    choose(fields.article, given.get("article"));
    choose(fields.study, given.get("study") || chosen(fields.article).study);
    fields.version.value = given.get("version") || chosen(fields.study).version || "";
    for (const name of ["figure", "value"]) fields[name].value = given.get(name) || "";
    if (!fields.study.value && (fields.article.value || fields.study.length === 1)) fields.nature.value = "formulation";
  }

  function adapt() {
    const wording = fields.nature.value === "formulation";
    for (const row of form.querySelectorAll("[data-about-figures]")) {
      row.hidden = wording;
      for (const control of row.querySelectorAll("input, select")) control.disabled = wording;
    }
    fields.article.required = wording;
    fields.study.required = !wording;
  }

  function follow({ target: changed }) {
    const study = changed === fields.article && !fields.figure.value && chosen(fields.article).study;
    if (study) choose(fields.study, study);
    if (study || changed === fields.study) {
      fields.version.value = chosen(fields.study).version || "";
      fields.figure.value = fields.value.value = "";
    }
    adapt();
  }

  function read() {
    const data = new FormData(form);
    const clean = (name) => (data.get(name) || "").replace(/\r\n?/g, "\n").trim();
    return Object.fromEntries(Object.keys(HEADINGS).map((name) => [name, clean(name)]));
  }

  function message(report) {
    return Object.entries(HEADINGS).filter(([name]) => report[name] || name === "description")
      .map(([name, heading]) => `### ${heading}\n\n${report[name]}\n`).join("\n");
  }

  function address(report) {
    const title = `Signalement : ${report.article || report.study}`;
    if (channel === "github") return `${target}/issues/new?${query({ template: "correction.yml", title, ...report })}`;
    const body = message(report);
    if (channel === "gitlab") return `${target}/-/issues/new?${query({ "issue[title]": title, "issue[description]": body })}`;
    const recipient = encodeURIComponent(target).replace("%40", "@");
    return `mailto:${recipient}?${query({ subject: title, body: body.replaceAll("\n", "\r\n") })}`;
  }

  function correction(report) {
    const now = new Date();
    const date = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
    const line = (text) => text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
    const quoted = (text) => JSON.stringify(line(text));
    const seen = [report.figure, report.value, report.version && `version ${report.version}`].filter(Boolean);
    const lines = [
      `date: ${date}`,
      report.study ? `study: ${quoted(report.study)}` : `article: ${quoted(report.article)}`,
      report.nature === "mise à jour" && "kind: update",
      report.credit && `credit: ${quoted(report.credit)}`,
      seen.length && `# Reported: ${line(seen.join(", "))}`,
    ];
    // What a contributor typed is shown as typed, not read as Markdown.
    const body = report.description.replace(/[\\`*[\]<&~|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
      .replace(/^[ \t]+/gm, "").replace(/^[#>=+-]/gm, "\\$&").replace(/^(\d+)([.)])/gm, "$1\\$2");
    const slug = (report.study || report.article).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
      .replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
    return { name: `${date}-${slug || "correction"}.md`, text: `---\n${lines.filter(Boolean).join("\n")}\n---\n${body}\n` };
  }

  function prepare(event) {
    event.preventDefault();
    const report = read();
    if (!report.description) {
      fields.description.value = "";
      form.reportValidity();
      return;
    }
    const text = document.getElementById("report-text");
    if (channel === "file") {
      const file = correction(report);
      send.href = URL.createObjectURL(new Blob([file.text], { type: "text/markdown;charset=utf-8" }));
      send.download = file.name;
      text.textContent = file.text;
      send.click();
    } else {
      const long = address(report).length > LONGEST;
      send.href = address(long ? { ...report, description: "" } : report);
      text.textContent = long ? report.description : message(report);
      text.parentElement.open = long;
      document.getElementById("report-long").hidden = !long;
    }
    result.hidden = false;
    result.focus();
  }

  prefill();
  adapt();
  form.addEventListener("change", follow);
  form.addEventListener("input", () => { result.hidden = true; });
  form.addEventListener("submit", prepare);
})();
