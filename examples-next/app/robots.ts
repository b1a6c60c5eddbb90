import { AI_CRAWLERS, PRIVATE_PATHS, SITE_URL } from '@/lib/site';

export default function robots() {
  if (process.env.VERCEL_ENV !== 'production') {
    return { rules: { userAgent: '*', disallow: '/' } };
  }
  return {
    rules: [
      {
        userAgent: '*',
        disallow: [...PRIVATE_PATHS, 'checkout/', '/_next/'],
      },
      { userAgent: AI_CRAWLERS, disallow: '/' },
    ],
    sitemap: `${SITE_URL}/sitemap.xml`,
  };
}
