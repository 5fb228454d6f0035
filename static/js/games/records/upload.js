// Refuses a file that is too large before it is sent.

const form = document.querySelector("[data-most-megabytes]");
const mostBytes = form.dataset.mostMegabytes * 2 ** 20;
const picker = form.elements.file;

picker.addEventListener("change", () => {
  picker.setCustomValidity(picker.files[0]?.size > mostBytes ? form.dataset.tooLarge : "");
  picker.reportValidity();
});
