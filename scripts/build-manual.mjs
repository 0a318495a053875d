// The manual as pages of the site, so that it and the playground link to each other on any host, and offline.

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Marked } from 'marked';
import { root } from './lib/run.mjs';

/** The Markdown links to the playground where `./build.sh demo` serves it. */
const DEMO = 'http://localhost:8080/';

const WORDS = {
  en: { tag: 'en', ending: '', tabs: ['Game', 'Playground', 'Editor', 'Manual'], guide: 'Read the guide: ' },
  zh: { tag: 'zh-CN', ending: '.zh-CN', tabs: ['游戏', '试验场', '编辑器', '手册'], guide: '阅读指南：' },
};

/** @param {string} page */
const languageOf = (page) => (page.endsWith('.zh-CN.md') ? 'zh' : 'en');

/**
 * As GitHub makes it, so that one link works in both places.
 * @param {string} heading
 */
const anchorOf = (heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');

/** @param {string} link */
const asHtml = (link) => link.replace(/\.md(?=#|$)/, '.html');

/**
 * Gives a page's HTML, its title, and each scene that it links to with the heading above that link.
 * @param {string} page its path from the checkout's root
 * @param {string} site the path from the page to the site's root
 */
function render(page, site) {
  /** @type {string[]} */
  const headings = [];
  /** @type {{ scene: string, heading: string }[]} */
  const scenes = [];
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'heading') headings.push(token.text);
      if (token.type !== 'link') return;
      if (token.href.startsWith(DEMO)) {
        const scene = new URL(token.href).hash.slice(1);
        if (scene) scenes.push({ scene, heading: headings[headings.length - 1] });
        token.href = token.href.replace(DEMO, site);
      } else if (!URL.canParse(token.href)) token.href = asHtml(token.href);
    },
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  const article = marked.parse(readFileSync(join(root, page), 'utf8'), { async: false });
  return { article, title: headings[0], scenes };
}

/**
 * @param {'en' | 'zh'} language
 * @param {string} site the path from the page to the site's root
 * @param {{ title: string, article: string }} content
 */
function wholePage(language, site, { title, article }) {
  const { tag, ending, tabs } = WORDS[language];
  const [game, playground, editor, manual] = tabs;
  return `<!doctype html>
<html lang="${tag}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · ${manual}</title>
  <link rel="icon" href="${site}site/icon.svg">
  <link rel="stylesheet" href="${site}site/site.css">
  <link rel="stylesheet" href="${site}site/manual.css">
</head>
<body>
  <header>
    <span class="brand"><img src="${site}site/icon.svg" width="22" height="22" alt="">hitpoly</span>
    <nav>
      <a href="${site}?lang=${language}">${game}</a>
      <a href="${site}playground/?lang=${language}">${playground}</a>
      <a href="${site}editor/?lang=${language}">${editor}</a>
      <a href="${site}manual/README${ending}.html" aria-current="page">${manual}</a>
    </nav>
  </header>
  <article>
${article}  </article>
</body>
</html>
`;
}

/** Writes dist/www/manual/. Returns the playground's links, each from a scene to the guide that shows it. */
export function buildManual() {
  const folder = join(root, 'dist/www/manual');
  for (const path of ['LICENSE', 'docs/images']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const pages = ['.', 'docs']
    .flatMap((from) => readdirSync(join(root, from)).map((name) => posix.join(from, name)))
    .filter((path) => path.endsWith('.md'));
  return pages.flatMap((page) => {
    const language = languageOf(page);
    const site = '../'.repeat(page.split('/').length);
    const content = render(page, site);
    writeFileSync(join(folder, asHtml(page)), wholePage(language, site, content));
    // The README and the recipes may point to any scene, but are not its guide.
    if (!/^docs\/(?!recipes)/.test(page)) return [];
    return content.scenes.map(({ scene, heading }) => {
      const href = `../manual/${asHtml(page)}#${anchorOf(heading)}`;
      const text = `${WORDS[language].guide}${heading.replaceAll('`', '')}`;
      return `<a class="guide" lang="${language}" data-scene="${scene}" href="${href}" hidden>${text}</a>`;
    });
  });
}
