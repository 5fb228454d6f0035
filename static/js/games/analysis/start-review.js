// A link to a review is enough to start it for a person, but not for a crawler.

document.getElementById("start-review").submit();
