// The Language menu: the Discord locale of whoever is being viewed as. The server remembers it.

const headers = { "X-Simcord-Capability": location.hash.slice(1) };
const viewers = document.getElementById("viewer-picker");
const menu = document.getElementById("language-picker");
let shownFor = "";
let latest = 0;

async function ask(path, method) {
  const mine = ++latest;
  menu.disabled = true;
  try {
    const response = await fetch(path, { method, headers });
    const { locale } = await response.json();
    if (mine !== latest) return;
    menu.value = locale;
    menu.disabled = false;
  } catch {
    // The demo has stopped, which the page says already. Otherwise its next update tries again.
    if (mine === latest) shownFor = "";
  }
}

function show() {
  shownFor = viewers.value;
  if (shownFor) ask(`/language?viewer=${shownFor}`, "GET");
  else [menu.disabled, latest] = [true, latest + 1];
}

menu.addEventListener("change", () => {
  ask(`/api/action?viewer=${shownFor}&locale=${menu.value}`, "POST");
});
new MutationObserver(() => viewers.value === shownFor || show()).observe(viewers, {
  childList: true,
});
// Another tab may have changed it.
document.addEventListener("visibilitychange", () => document.hidden || show());
show();
