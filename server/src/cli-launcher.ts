#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// The cache applies only to modules that are loaded after this call.
enableCompileCache();
void import('./cli-main.ts');
