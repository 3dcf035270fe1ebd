const all = (selector, root = document) => [...root.querySelectorAll(selector)];

for (const heading of all("table.sortable th:has(button)")) {
  heading.querySelector("button").onclick = () => {
    const table = heading.closest("table");
    const was = heading.getAttribute("aria-sort");
    const descends = was ? was === "ascending" : heading.classList.contains("number");
    const key = (row) => row.cells[heading.cellIndex].dataset.key;
    const order = (a, b) => (isNaN(a - b) ? a.localeCompare(b) : a - b) * (descends ? -1 : 1);
    // Rows with no value stay last, either way.
    const rows = [...table.tBodies[0].rows].sort((a, b) => !key(a) - !key(b) || order(key(a), key(b)));
    table.tBodies[0].append(...rows);
    for (const other of all("th", table)) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
  };
}

const choices = {
  variant(env) {
    for (const section of all("section[data-variant]")) section.hidden = section.dataset.variant !== env;
  },
  track(track) {
    for (const row of all("tr[data-track]")) {
      row.hidden = track !== "both" && row.dataset.track !== track;
      row.cells[0].textContent = track === "both" ? row.cells[0].dataset.key : row.dataset.trackRank;
    }
  },
};

for (const nav of all("nav")) {
  const buttons = all("button", nav);
  for (const button of buttons) {
    button.onclick = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      choices[nav.dataset.chooses](button.value);
    };
  }
  nav.hidden = false;
  (buttons.find((button) => button.hasAttribute("data-filled")) ?? buttons[0]).click();
}
