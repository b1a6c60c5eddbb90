import { enableCompileCache } from 'node:module';

// The cache applies only to modules that are loaded after this call.
enableCompileCache();
void import('./node-language-server.ts').then(({ startLanguageServer }) => startLanguageServer());
