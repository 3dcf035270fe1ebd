(async () => {
  const [run, pictures] = ["run", "pictures"].map((id) => JSON.parse(document.getElementById(id).textContent));
  const [root, footer, progress, stop] = ["stage", "footer", "progress", "stop"].map((id) => document.getElementById(id));
  const saved = { ...run.head, clicks: [] };
  let nSaved = 0;

  function save() {
    const file = new Blob([JSON.stringify(saved)], { type: "application/json" });
    const download = `answers-${saved.participant.replace(/[^\p{L}\p{N}_-]/gu, "_")}.json`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
    nSaved = saved.clicks.length;
  }
  addEventListener("beforeunload", (event) => nSaved < saved.clicks.length && event.preventDefault());
  stop.onclick = save;

  saved.participant = await lsmeWelcome(root, run.instructions, saved.participant);
  footer.hidden = false;
  for (const screen of run.screens) {
    progress.value = saved.clicks.length / run.screens.length;
    saved.clicks.push(await lsmePresent(root, { ...screen, picture: pictures[screen.picture], known: pictures[screen.known] }));
  }
  footer.hidden = true;
  const card = lsmeCard(root, "Thank you!");
  lsmeElement(card, "p", { textContent: "Save your answers, and give the file to whoever gave you this page. Nothing has been sent anywhere." });
  lsmeButtons(card, ["Save answers"], save);
})();
