import { t } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { aiRobotsList, userAgentList } from './lists.ts';

const social = { purpose: 'social' } as const;
const archive = { purpose: 'archive' } as const;
const other = { purpose: 'other' } as const;

const pinterest = { ...social, operator: 'Pinterest', source: 'http://www.pinterest.com/bot.html' } as const;
const slack = { ...social, operator: 'Slack', source: 'https://api.slack.com/robots' } as const;
const awario = { ...other, operator: 'Awario', source: 'https://awario.com/bots.html' } as const;
const panscient = {
  ...other,
  operator: 'Panscient',
  obeys: 'yes',
  source: 'https://panscient.com/faq.htm',
} as const;

/** Listed as AI crawlers, with no known operator or purpose. */
// prettier-ignore
const undocumentedNames = [
  'Aranet-SearchBot', 'iAskBot', 'imageSpider', 'KunatoCrawler', 'laion-huggingface-processor',
  'MyCentralAIScraperBot', 'newsai', 'WRTNBot',
];

// prettier-ignore
export const otherCrawlers: readonly Crawler[] = [
  { name: 'Twitterbot', operator: 'X', ...social, source: 'https://dev.twitter.com/cards/getting-started' },
  { name: 'facebookexternalhit', operator: 'Meta', ...social, source: 'https://developers.facebook.com/docs/sharing/webmasters/crawler/',
    note: () => t('Blocking it can cost shared links their title and picture, also in apps that Meta does not run.') },
  { name: 'Pinterestbot', ...pinterest },
  { name: 'Pinterest', ...pinterest },
  { name: 'LinkedInBot', operator: 'LinkedIn', ...social, source: userAgentList },
  { name: 'Quora-Bot', operator: 'Quora', ...social, source: userAgentList },
  { name: 'Facebot', operator: 'Meta', ...social, source: 'https://developers.facebook.com/docs/sharing/best-practices#crawl' },
  { name: 'SummalyBot', ...social, source: 'https://github.com/misskey-dev/summaly' },
  { name: 'Slackbot', ...slack },
  { name: 'Slackbot-LinkExpanding', ...slack },
  { name: 'Discordbot', operator: 'Discord', ...social, source: userAgentList },
  { name: 'TelegramBot', operator: 'Telegram', ...social, source: userAgentList },
  { name: 'WhatsApp', operator: 'WhatsApp', ...social, source: userAgentList },
  { name: 'redditbot', operator: 'Reddit', ...social, source: userAgentList },
  { name: 'Embedly', operator: 'Embedly', ...social, source: 'http://support.embed.ly' },
  { name: 'Iframely', operator: 'Iframely', ...social, source: 'https://iframely.com/docs/about' },

  { name: 'ia_archiver', operator: 'Alexa Internet', ...archive, source: 'https://support.alexa.com/hc/en-us/sections/200100794-Crawlers' },
  { name: 'archive.org_bot', operator: 'Internet Archive', ...archive, source: 'https://archive.org/details/archive.org_bot' },
  { name: 'Arquivo-web-crawler', operator: 'Arquivo.pt', ...archive, source: 'https://arquivo.pt/robot' },
  { name: 'Heritrix', ...archive, source: 'https://github.com/internetarchive/heritrix3/wiki' },
  { name: 'special_archiver', operator: 'Internet Archive', ...archive, source: 'http://archive-it.org/files/site-owners-special.html' },
  { name: 'ArchiveBot', operator: 'Archive Team', ...archive, source: 'https://github.com/ArchiveTeam/ArchiveBot' },
  { name: 'bnf.fr_bot', operator: 'Bibliothèque nationale de France', ...archive,
    source: 'http://www.bnf.fr/fr/outils/a.dl_web_capture_robot.html' },

  { name: 'ImagesiftBot', operator: 'ImageSift', ...other, obeys: 'yes', source: 'https://imagesift.com/about',
    note: () => t('It gathers images for a search by similarity. Many AI block lists include it.') },
  { name: 'magpie-crawler', operator: 'Brandwatch', ...other, source: userAgentList },
  { name: 'AwarioRssBot', ...awario },
  { name: 'AwarioSmartBot', ...awario },
  { name: 'AwarioBot', ...awario },
  { name: 'TurnitinBot', operator: 'Turnitin', ...other, source: 'https://turnitin.com/robot/crawlerinfo.html' },
  { name: 'trendictionbot', operator: 'Trendiction', ...other, source: 'http://www.trendiction.de/bot' },
  { name: 'SentiBot', ...other, source: 'https://sites.google.com/senti1.com/sentibot-eu/home' },
  { name: 'NewsNow', operator: 'NewsNow', ...other, source: 'https://www.newsnow.co.uk/h/' },
  { name: '008', source: userAgentList },
  { name: 'wpbot', operator: 'QuantumCloud', ...other, source: aiRobotsList },
  { name: 'PiplBot', operator: 'Pipl', ...other, source: 'http://www.pipl.com/bot/' },
  { name: 'Meltwater', operator: 'Meltwater', ...other, source: 'http://www.meltwater.com' },
  { name: 'um-IC', operator: 'Ubermetrics', ...other, source: 'https://ubermetrics-technologies.com/' },
  { name: 'aiHitBot', operator: 'aiHit', ...other, obeys: 'yes', source: 'https://www.aihitdata.com/about' },
  { name: 'linko', source: userAgentList },
  { name: 'Riddler', ...other, source: 'http://riddler.io/about' },
  { name: 'LCC', operator: 'Leipzig University', source: 'https://corpora.uni-leipzig.de/crawler_faq.html' },
  { name: 'netEstate NE Crawler', operator: 'netEstate', source: 'http://www.website-datenbank.de/' },
  { name: 'Cincraw', source: 'http://cincrawdata.net/bot/' },
  { name: 'harsilbot', source: 'http://www.harsil.com/bot' },
  { name: 'BLP_bbot', source: userAgentList },
  { name: 'MetaJobBot', operator: 'MetaJob', ...other, source: 'http://www.metajob.de/the/crawler' },
  { name: 'Monsidobot', operator: 'Monsido', ...other, source: 'http://monsido.com/bot.html' },
  { name: 'CrystalSemanticsBot', operator: 'Crystal Semantics', source: 'http://www.crystalsemantics.com/user-agent/' },
  { name: 'ScoutJet', source: 'http://www.scoutjet.com/' },
  { name: 'Panscient', ...panscient },
  { name: 'panscient.com', ...panscient },
  { name: 'EchoboxBot', operator: 'Echobox', ...other, source: aiRobotsList },
  { name: 'Gaisbot', source: 'http://gais.cs.ccu.edu.tw/robot.php' },
  { name: 'MauiBot', source: userAgentList },
  { name: 'ZoominfoBot', operator: 'ZoomInfo', ...other, source: userAgentList },
  { name: 'QualifiedBot', operator: 'Qualified', ...other, source: 'https://www.qualified.com/legal/qualified-crawler-user-agent' },
  { name: 'Spinn3r', operator: 'Tailrank', source: 'http://spinn3r.com/robot' },
  { name: 'Mediatoolkitbot', operator: 'Mediatoolkit', ...other, source: 'http://mediatoolkit.com' },
  { name: 'PaperLiBot', operator: 'Paper.li', ...other, source: 'http://support.paper.li/entries/20023257-what-is-paper-li' },
  { name: 'Thinkbot', source: aiRobotsList },
  { name: 'UptimeRobot', operator: 'UptimeRobot', ...other, source: 'http://www.uptimerobot.com/' },
  { name: 'QuillBot', operator: 'QuillBot', source: aiRobotsList },
  { name: 'ltx71', source: 'http://ltx71.com/' },
  { name: 'BomboraBot', operator: 'Bombora', ...other, source: 'http://www.bombora.com/bot' },
  { name: 'SurdotlyBot', operator: 'Sur.ly', source: 'http://sur.ly/bot.html' },
  { name: 'Awario', ...awario },
  { name: 'AgentTimes', operator: 'The Agent Times', ...other, source: 'https://theagenttimes.com/about' },
  { name: 'BuddyBot', operator: 'BuddyBotLearning', ...other, source: aiRobotsList },
  { name: 'CragCrawler', operator: 'CragSoftware', ...other, source: aiRobotsList },
  { name: 'Datenbank Crawler', operator: 'Datenbank', source: aiRobotsList },
  { name: 'Echobot Bot', source: aiRobotsList },
  { name: 'NagetBot', operator: 'Naget', source: aiRobotsList },
  { name: 'netEstate Imprint Crawler', operator: 'netEstate', source: aiRobotsList },
  { name: 'Poseidon Research Crawler', operator: 'Poseidon Research', ...other, source: aiRobotsList },
  { name: 'quillbot.com', operator: 'QuillBot', source: aiRobotsList },
  { name: 'Reflectionbot', operator: 'Reflection', source: aiRobotsList },
  { name: 'WARDBot', operator: 'WEBSPARK', source: aiRobotsList },
  { name: 'YaK', operator: 'Meltwater', ...other, source: aiRobotsList },
  ...undocumentedNames.map((name) => ({ name, source: aiRobotsList })),
  { name: 'Feedly', operator: 'Feedly', purpose: 'user-triggered', source: 'https://www.feedly.com/fetcher.html' },
];
