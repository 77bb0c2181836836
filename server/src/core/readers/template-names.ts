const TEMPLATE_ENDING = /\.(?:template|templ|tmpl|tpl|j2|jinja2?|erb|mustache|in|example|sample|dist)$/i;

/** Whether the name says that something fills the file in before it is used. */
export function isTemplateName(path: string): boolean {
  return TEMPLATE_ENDING.test(path) || /[._-]template\.\w+$/i.test(path);
}

export function withoutTemplateEnding(path: string): string {
  return path.replace(TEMPLATE_ENDING, '');
}
