// Reloads the page when the site changes, and lists the latest build's problems over it.
(() => {
  const site = document.currentScript.dataset.site;
  const STYLE = `
    details { position: fixed; z-index: 9999; inset: auto 1rem 1rem; max-width: 60rem; max-height: 50vh;
      margin: auto; overflow: auto; border-radius: .5rem; border-left: .4rem solid #f0b429;
      background: #1c1b1a; color: #f5f2ec; font: .9rem/1.5 system-ui, sans-serif; box-shadow: 0 .3rem 2rem #0006 }
    details.failed { border-color: #ff6b5e }
    summary { padding: .6rem 1rem; cursor: pointer; font-weight: 600 }
    pre { margin: 0; padding: .6rem 1rem; border-top: 1px solid #444; white-space: pre-wrap; overflow-wrap: anywhere }
    pre.warning { color: #f7d27a }
    @media print { details { display: none } }`;

  const element = (name, properties) => Object.assign(document.createElement(name), properties);
  // A shadow root keeps the publication's styles out.
  const host = element("aside", { id: "marbre-problems", lang: "en", ariaLabel: "Problems of the build" });
  const shadow = host.attachShadow({ mode: "open" });

  function show({ failed, problems }) {
    if (!problems.length) return host.remove();
    const count = `${problems.length} problem${problems.length > 1 ? "s" : ""}`;
    const panel = element("details", { open: true, className: failed ? "failed" : "" });
    panel.append(
      element("summary", { textContent: failed ? `${count}. This page is from the last good build.` : count }),
      ...problems.map(([severity, text]) => element("pre", { className: severity, textContent: text })),
    );
    shadow.replaceChildren(element("style", { textContent: STYLE }), panel);
    document.body.append(host);
  }

  // Browsers allow six connections to a host, so hidden tabs give theirs up.
  let events;
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.marbre/events");
    events.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      if (state.site === site) show(state);
      else location.reload();
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
