// What a table kept in the address needs beyond HTMX.

const notice = document.getElementById("notice");

// Switching the theme or the language comes back to the position now shown.
document.addEventListener("htmx:replacedInHistory", ({ detail }) => {
  for (const input of document.querySelectorAll('.switch [name="next"]')) input.value = detail.path;
});

document.getElementById("table").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return notice.replaceChildren();
  const line = document.createElement("p");
  line.className = "notice danger";
  line.textContent = notice.dataset.offline;
  notice.replaceChildren(line);
});
