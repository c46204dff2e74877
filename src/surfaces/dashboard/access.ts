// Who may talk to the server: only someone who has its URL, and only from its own page.
import type { IncomingMessage } from 'node:http';

const TICKET_MS = 60_000;

/** The page can load nothing from elsewhere, and no text can become markup or script. */
export const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

export class Access {
  readonly token = secret();
  /** With when each expires. */
  private readonly tickets = new Map<string, number>();

  /** Why a request is not from this machine's own page, if it is not. A site can point its name at 127.0.0.1. */
  refusalOf({ headers: { host, origin }, socket }: IncomingMessage): string | undefined {
    if (host !== `127.0.0.1:${socket.localPort}` && host !== `localhost:${socket.localPort}`)
      return 'The Host is not this dashboard.';
    return origin === undefined || origin === `http://${host}` ? undefined : 'The Origin is not this dashboard.';
  }

  admits(token: string | null): boolean {
    const [given, own] = [Buffer.from(token ?? ''), Buffer.from(this.token)];
    return given.length === own.length && process.getBuiltinModule('node:crypto').timingSafeEqual(given, own);
  }

  /** Other users can read a browser's command line, so a browser is started with a ticket that works once. */
  issueTicket(): string {
    const ticket = secret();
    this.tickets.set(ticket, Date.now() + TICKET_MS);
    return ticket;
  }

  redeem(ticket: string): boolean {
    return Date.now() < (this.tickets.get(ticket) ?? 0) && this.tickets.delete(ticket);
  }
}

function secret(): string {
  return process.getBuiltinModule('node:crypto').randomBytes(24).toString('hex');
}
