// What this browser's tabs tell each other.

const ROLL_CALL_MS = 200;

const channel = new BroadcastChannel(`tictactoe:${location.pathname}`);

export const tellOtherTabs = (topic, value) => channel.postMessage({ topic, value });

export function hearOtherTabs(topic, handle) {
  channel.addEventListener("message", ({ data }) => data.topic === topic && handle(data.value));
}

/** `answer` gives this tab's answer to that question, or nothing. */
export function answerOtherTabs(question, answer) {
  hearOtherTabs(`${question}?`, () => answer() && tellOtherTabs(`${question}!`, answer()));
}

/** Resolves to the first answer, or soon to null. */
export function askOtherTabs(question) {
  return new Promise((resolve) => {
    hearOtherTabs(`${question}!`, resolve);
    setTimeout(() => resolve(null), ROLL_CALL_MS);
    tellOtherTabs(`${question}?`);
  });
}
