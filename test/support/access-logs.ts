import { appendFileSync } from 'node:fs';

export const USER_AGENTS = {
  googlebot: 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  bingbot: 'Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)',
  gptbot:
    'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.0; +https://openai.com/gptbot)',
  chatgptUser:
    'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; ChatGPT-User/1.0; +https://openai.com/bot',
  unknownBot: 'Mozilla/5.0 (compatible; ExampleBot/1.0; +https://example.com/bot)',
  browser: 'Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0',
};

/** One line in the combined format, on a day of November 2026. */
export function formatLogLine(
  path,
  userAgent = USER_AGENTS.googlebot,
  { address = '192.0.2.1', day = 17, method = 'GET', prefix = '', suffix = '' } = {},
) {
  const time = `${String(day).padStart(2, '0')}/Nov/2026:11:00:00 +0000`;
  return `${prefix}${address} - - [${time}] "${method} ${path} HTTP/1.1" 200 512 "-" "${userAgent}"${suffix}\n`;
}

/** A month of traffic to a shop. About two lines in five are a bot's, and URLs follow a power law. */
export function* generateLogLines(lineCount, seed = 1) {
  const getRandom = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (values) => values[Math.floor(getRandom() ** 2 * values.length)];
  const { browser: _, ...bots } = USER_AGENTS;
  const botAgents = Object.values(bots);
  for (let index = 0; index < lineCount; index++) {
    const id = Math.floor(200_000 ** getRandom());
    const path = pick([
      `/products/item-${id}`,
      `/catalog/shoes/?sort=price&page=${id % 50}`,
      `/blog/${id % 900}/`,
      `/search?q=term+${id}`,
      `/assets/app.${id % 40}.js`,
      `/cart/${id}`,
    ]);
    const build = Math.floor(3000 ** getRandom());
    const userAgent =
      getRandom() < 0.4
        ? pick(botAgents)
        : `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.${build}.0 Safari/537.36`;
    const address = `198.18.${Math.floor(getRandom() * 256)}.${Math.floor(getRandom() * 256)}`;
    const clock = new Date(((index * 30) / lineCount) * 86_400_000).toISOString().slice(11, 19);
    yield formatLogLine(path, userAgent, { address, day: 1 + Math.floor((index * 30) / lineCount) }).replace(
      '11:00:00',
      clock,
    );
  }
}

/** Writes `lines` in batches, so that a log of any size fits into memory. */
export function writeLog(path, lines) {
  let text = '';
  for (const line of lines) {
    if ((text += line).length < 2 ** 22) continue;
    appendFileSync(path, text);
    text = '';
  }
  appendFileSync(path, text);
}
