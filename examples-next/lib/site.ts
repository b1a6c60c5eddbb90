export const SITE_URL = 'https://example.com';

export const PRIVATE_PATHS = ['/account/', '/api/', '/thanks'];

export const AI_CRAWLERS = ['GPTBot', 'CCBot'];
