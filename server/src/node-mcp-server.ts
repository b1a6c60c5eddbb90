import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer } from './mcp/server.ts';
import type { Service } from './service/index.ts';

export function startMcpServer(service: Service): void {
  serveStdio(() => createMcpServer(service));
}
