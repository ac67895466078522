// The odds follow the typing. Only one question is on its way at a time, since a hard one takes a second or two.
const form = document.getElementById("ask");
let timer, shown, busy = false;

async function refresh() {
  const query = new URLSearchParams(new FormData(form)).toString();
  if (busy || query === shown) return;
  busy = true;
  try {
    const response = await fetch(`?${query}&part=1`);
    if (response.redirected) return location.assign(response.url);
    document.getElementById("odds").innerHTML = await response.text();
    history.replaceState(null, "", `?${query}`);
  } catch {
    document.getElementById("odds").textContent = "The bot does not answer. Is it still running?";
  } finally {
    [shown, busy] = [query, false];
  }
  refresh();
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, 150);
});
