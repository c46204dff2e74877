// Requests to the server, over whatever the page's host provides.

/** The server answered with a failure. Any other error means that it is gone. */
export class Refusal extends Error {}

export type Query = Record<string, string | number | boolean | undefined>;
type Transport = (method: 'GET' | 'POST', name: string, input: object) => Promise<unknown>;

let transport: Transport = () => Promise.reject(new Error('The page has no transport.'));

export function useTransport(given: Transport): void {
  transport = given;
}

export function get<T>(name: string, query: Query = {}): Promise<T> {
  const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return transport('GET', name, Object.fromEntries(given)) as Promise<T>;
}

export function post<T>(name: string, body: object): Promise<T> {
  return transport('POST', name, body) as Promise<T>;
}
