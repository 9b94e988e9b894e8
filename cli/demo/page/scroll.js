// Scrolls to what is new. simcord alone follows only from the very last pixel, and then past the
// top of a tall message.

const NEAR_BOTTOM_PIXELS = 120;
const REPLY_MILLISECONDS = 3000; // a reply can come in parts, after its action has ended
const ASKING = ["run_command", "send_message", "click", "select", "modal_submit"];
const NAVIGATING = ["focus", "history", "viewer"];

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");

let newest = 0n; // the highest id seen, or 0 on a page that is yet to be filled
let held = null; // the message kept in view while pictures load, until the reader scrolls
let asked = null; // the viewer's latest command or press
let last = measure();

const idOf = (message) => BigInt(message.dataset.messageId);
const isPrivate = (message) => Boolean(message?.querySelector(".message-ephemeral-note"));

function measure() {
  const { scrollTop: top, scrollHeight: height, clientHeight: screen } = timeline;
  return { top, height, screen };
}

function letGo() {
  held = asked = null;
}

function isReply(message, status) {
  if (!asked || performance.now() > asked.until) return false;
  if (isPrivate(message) || !asked.onPrivate) return true;
  // Playing a card must not carry the hand away to whatever another table has just posted.
  return (status.lastAction?.outcomes ?? []).some(
    ({ kind, messageId }) => kind !== "message" && messageId === message.dataset.messageId,
  );
}

function choose(arrived, status) {
  const replies = arrived.filter((message) => isReply(message, status));
  if (replies.length) {
    asked.hand = replies.findLast(isPrivate) ?? asked.hand;
    return asked.hand ?? replies.at(-1);
  }
  const wasNearBottom = last.height - last.top - last.screen <= NEAR_BOTTOM_PIXELS;
  return wasNearBottom ? (arrived.findLast(isPrivate) ?? arrived.at(-1)) : held;
}

function place() {
  if (held?.isConnected) {
    // The browser stops at the bottom, so a short message ends up there.
    timeline.scrollTop += held.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
    if (held === list.lastElementChild) document.getElementById("new-messages").hidden = true;
    last = measure();
    // Tells simcord now, or it would restore the position that it remembers.
    timeline.dispatchEvent(new Event("scroll"));
  }
  last = measure();
}

function update() {
  const status = window.simcordPreview;
  const action = status?.pendingAction;
  const messages = [...list.querySelectorAll(":scope > [data-message-id]")];
  if (NAVIGATING.includes(action?.kind)) letGo();
  if (ASKING.includes(action?.kind)) {
    if (asked?.id !== action.requestId) {
      const pressed = messages.find((message) => message.dataset.messageId === action.targetId);
      asked = { id: action.requestId, onPrivate: isPrivate(pressed) };
    }
    asked.until = performance.now() + REPLY_MILLISECONDS;
  }
  const arrived = messages.filter((message) => idOf(message) > newest);
  if (!messages.length) newest = 0n;
  if (arrived.length) {
    held = newest ? choose(arrived, status) : arrived.at(-1);
    newest = idOf(arrived.at(-1));
  }
  place();
}

timeline.addEventListener("scroll", () => {
  const now = measure();
  // A change of size scrolls too, and that is not the reader's doing.
  if (now.height !== last.height || now.screen !== last.screen) return;
  if (Math.abs(now.top - last.top) > 1) letGo();
  last = now;
});
for (const gesture of ["wheel", "touchmove"]) {
  timeline.addEventListener(gesture, letGo, { passive: true });
}
new MutationObserver(update).observe(document.getElementById("preview-app"), {
  subtree: true,
  childList: true,
  attributeFilter: ["aria-busy"],
});
const sizes = new ResizeObserver(place);
sizes.observe(list);
sizes.observe(timeline);
update();
