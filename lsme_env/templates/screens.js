"use strict";
// Users' text only ever goes in as textContent.
function lsmeElement(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function lsmeCard(root, heading) {
  root.replaceChildren();
  const card = lsmeElement(root, "div", { className: "lsme" });
  lsmeElement(card, "h1", { textContent: heading });
  return card;
}

function lsmeButtons(card, labels, onClick) {
  const row = lsmeElement(card, "div", { className: "buttons" });
  labels.forEach((label, index) => lsmeElement(row, "button", { textContent: label, onclick: () => onClick(index) }));
}

// Resolves with the person's ID.
function lsmeWelcome(root, instructions, participant) {
  const card = lsmeCard(root, "A word game");
  lsmeElement(card, "p", { textContent: instructions });
  const label = lsmeElement(lsmeElement(card, "p"), "label", { textContent: "Participant ID" });
  const field = lsmeElement(label, "input", { value: participant, maxLength: 100 });
  const typed = () => field.value.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, " ").trim();
  return new Promise((resolve) => lsmeButtons(card, ["Start"], () => resolve(typed() || participant)));
}

// Resolves with the click that ends a screen.
async function lsmePresent(root, screen) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  if (screen.wait_s > 0) {
    const card = lsmeCard(root, "A break");
    const clock = lsmeElement(card, "p", { role: "timer" });
    for (let end = Date.now() + 1000 * screen.wait_s, left; (left = Math.ceil((end - Date.now()) / 1000)) > 0; ) {
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      await pause(250);
    }
    clock.remove();
    await new Promise((resolve) => lsmeButtons(card, ["Next"], resolve));
  }
  root.replaceChildren();
  const picture = Object.assign(new Image(), { src: screen.picture, alt: "The objects", draggable: false });
  // The gap keeps a double click from answering two trials.
  await Promise.all([picture.decode(), pause(300)]).catch((error) => {
    lsmeCard(root, "A picture is missing");
    throw error;
  });

  const card = lsmeCard(root, screen.prompt);
  const frame = lsmeElement(card, "div", { className: "picture" });
  frame.append(picture);
  const start = performance.now();
  return new Promise((resolve) => {
    const finish = (click) => resolve({ ...click, rt_ms: Math.round(performance.now() - start) });
    screen.regions.forEach(([left, top, right, bottom], choice) => {
      const region = lsmeElement(frame, "button", { className: "region", ariaLabel: `Object ${choice + 1}` });
      const percents = [left, top, right - left, bottom - top].map((share) => `${100 * share}%`);
      [region.style.left, region.style.top, region.style.width, region.style.height] = percents;
      region.onclick = () => finish({ choice });
    });
    if (screen.answer === "point") {
      picture.className = "pointable";
      picture.onclick = (event) => {
        const box = picture.getBoundingClientRect();
        const share = (offset, length) => Math.min(1, Math.max(0, offset / length));
        finish({ x: share(event.clientX - box.left, box.width), y: share(event.clientY - box.top, box.height) });
      };
    }
    if (screen.known) {
      const known = lsmeElement(card, "div", { className: "known" });
      lsmeElement(known, "p", { textContent: "These kinds have names already:" });
      lsmeElement(known, "img", { src: screen.known, alt: "The familiar kinds" });
      return;
    }
    const isNext = screen.answer === "next";
    lsmeButtons(card, isNext ? ["Next"] : screen.buttons, (choice) => finish(isNext ? {} : { choice }));
  });
}
