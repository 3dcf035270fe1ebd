
// A jsPsych 8 plugin. A trial has either a `screen`, or the `run` to welcome a person to.
class LsmePlugin {
  static info = {
    name: "lsme",
    version: "1.0.0",
    parameters: {
      screen: { type: jsPsychModule.ParameterType.OBJECT, default: null },
      run: { type: jsPsychModule.ParameterType.OBJECT, default: null },
    },
    data: {
      lsme_head: { type: jsPsychModule.ParameterType.OBJECT },
      lsme_click: { type: jsPsychModule.ParameterType.OBJECT },
    },
  };

  async trial(root, { screen, run }) {
    if (screen) return { lsme_click: await lsmePresent(root, screen) };
    return { lsme_head: { ...run.head, participant: await lsmeWelcome(root, run.instructions, run.head.participant) } };
  }
}
