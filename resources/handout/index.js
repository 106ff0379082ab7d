// The cards of a site's lessons.
showHeader(data.language);
data.cards.forEach((card, index) => {
  const link = set(add(byId("cards"), "a", "card"), {href: card.address});
  set(add(link, "img"), {src: card.picture, alt: "", loading: "lazy"});
  add(link, "h2", "", `${index + 1}  ${card.title}`);
  add(link, "p", "", card.summary);
  const reached = progressOf(card.address);
  if (reached?.page + 1 === reached?.count) add(link, "p", "progress", "✓ " + data.read);
  else if (reached?.page > 0) {
    add(link, "p", "progress", filled(data.page, reached.page + 1, reached.count));
    link.href += "#page=" + (reached.page + 1);
  }
});
