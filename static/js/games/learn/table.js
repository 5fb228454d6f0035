// What a table kept in the address needs beyond HTMX.

const notice = document.getElementById("notice");

document.getElementById("table").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return notice.replaceChildren();
  const line = document.createElement("p");
  line.className = "notice danger";
  line.textContent = notice.dataset.offline;
  notice.replaceChildren(line);
});
