// Requests to the server.

/** The server answered with a failure. Any other error means that it is gone. */
export class Refusal extends Error {}

const token = new URLSearchParams(location.search).get('token') ?? '';

export function addressOf(name: string, query: Record<string, string> = {}): string {
  return `/api/${name}?${new URLSearchParams({ ...query, token })}`;
}

export function get<T>(name: string, query: Record<string, string>): Promise<T> {
  return ask(addressOf(name, query));
}

export function post<T>(name: string, body: object): Promise<T> {
  return ask(addressOf(name), { method: 'POST', body: JSON.stringify(body) });
}

async function ask<T>(address: string, init?: RequestInit): Promise<T> {
  const response = await fetch(address, init);
  if (response.ok) return response.json();
  const { message, hint }: { message: string; hint: string } = await response.json();
  throw new Refusal(`${message} ${hint}`);
}
