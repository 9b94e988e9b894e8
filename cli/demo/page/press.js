// Holds back updates while a button is down. simcord rebuilds a message that has changed, and a
// browser sends no click if the button was replaced between the press and the release.

const plainFetch = window.fetch;
let released = null;
let release = () => {};

document.addEventListener("pointerdown", ({ button, target }) => {
  release();
  if (button === 0 && target.closest("#channel-message-list button:enabled")) {
    released = new Promise((resolve) => (release = resolve));
  }
});
for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(end, () => setTimeout(release)); // after the click that follows
}

window.fetch = async (path, options) => {
  const response = await plainFetch(path, options);
  if (path === "/api/state") await released;
  return response;
};
