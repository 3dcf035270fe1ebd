// Needs jsPsych 8 and lsme-plugin.js. Put `lsmeTimeline` in a timeline of your own, or run it as it is.
const lsmeRun = {{ run | tojson }};
const lsmeTimeline = [
  { type: LsmePlugin, run: { head: lsmeRun.head, instructions: lsmeRun.instructions } },
  ...lsmeRun.screens.map((screen) => ({ type: LsmePlugin, screen })),
];
