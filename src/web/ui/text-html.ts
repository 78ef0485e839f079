import MarkdownIt from "markdown-it";

/** Mail has the same rules, in `connections/mail/text-html.ts`. All else is escaped, since no rule for HTML or images is on. */
function createRenderer(rules: string[]): (text: string) => string {
  const markdown = new MarkdownIt("zero", { linkify: true, breaks: true }).enable(["linkify", "newline", ...rules]);
  markdown.linkify.set({ fuzzyLink: true });
  markdown.validateLink = (url) => /^(https?|mailto):/i.test(url);
  markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
    tokens[index]?.attrSet("target", "_blank");
    tokens[index]?.attrSet("rel", "noreferrer");
    return renderer.renderToken(tokens, index, options);
  };
  return (text) => markdown.render(text);
}

export const textHtml = createRenderer([]);

export const descriptionHtml = createRenderer(["emphasis", "list", "escape"]);
