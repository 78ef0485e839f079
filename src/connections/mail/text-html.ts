import MarkdownIt from "markdown-it";

/** This has the rules of the web app's `ui/text-html.ts`. All else is escaped, since no rule for HTML or images is on. */
function createRenderer(rules: string[]): (text: string) => string {
  const markdown = new MarkdownIt("zero", { linkify: true, breaks: true }).enable(["linkify", "newline", ...rules]);
  markdown.linkify.set({ fuzzyLink: true });
  markdown.validateLink = (url) => /^(https?|mailto):/i.test(url);
  return (text) => markdown.render(text);
}

export const placeHtml = createRenderer([]);

export const descriptionHtml = createRenderer(["emphasis", "list", "escape"]);
