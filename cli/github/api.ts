import { setTimeout as sleep } from 'node:timers/promises';
import { getProxyForUrl } from 'proxy-from-env';
import type { Headers, Response } from 'undici';
import { MINUTE, SECOND } from '../../config/duration.ts';
import { isObject } from '../../lib/files/json.ts';
import { load } from '../../lib/files/on-demand.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';

const ATTEMPTS = 3;
const LONGEST_WAIT = MINUTE;
const NEXT_PAGE = /<([^>]+)>;\s*rel="next"/;

/** GitHub answered with an error, or with status 0 not at all. */
export class ApiError extends UserError {
  constructor(
    readonly status: number,
    said: string,
    /** How long a rate limit asks to wait, in milliseconds. */
    readonly wait?: number,
  ) {
    super(`GitHub ${status ? `answered ${status}` : 'did not answer'}: ${clip(oneLine(said), 200)}`);
  }

  /** A rate limit has the same status as a lack of rights. */
  get isForbidden(): boolean {
    return this.status === 403 && this.wait === undefined;
  }

  get isOutage(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

function waitOf({ status, headers }: Pick<Response, 'status' | 'headers'>, message: string): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (headers.has('retry-after')) return Number(headers.get('retry-after')) * SECOND;
  if (headers.get('x-ratelimit-remaining') === '0')
    return Math.max(0, Number(headers.get('x-ratelimit-reset')) * SECOND - Date.now());
  return status === 429 || /rate limit/i.test(message) ? MINUTE : undefined;
}

/** Does `work` again after an outage or a short rate limit. It starts over, since a request that failed may have had its effect. */
export async function withRetries<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ApiError) || attempt === ATTEMPTS) throw error;
      const wait = error.isOutage ? attempt * SECOND : error.wait;
      if (wait === undefined || !(wait <= LONGEST_WAIT)) throw error;
      await sleep(wait);
    }
  }
}

/** Node's own `fetch` passes by the proxy that a runner names in https_proxy, http_proxy and no_proxy. */
function clientFor(base: string) {
  const { fetch, ProxyAgent }: typeof import('undici') = load('undici');
  const proxy = getProxyForUrl(base);
  if (proxy && !URL.canParse(proxy)) throw new UserError('The address of the proxy is no URL. Check https_proxy.');
  return { fetch, dispatcher: proxy ? new ProxyAgent(proxy) : undefined };
}

/** GitHub's REST API at `base`, which on an Enterprise server has a path. */
export class Api {
  private readonly client: ReturnType<typeof clientFor>;

  constructor(
    private readonly base: string,
    private readonly token: string,
  ) {
    this.client = clientFor(base);
  }

  async send(method: string, path: string, body?: object): Promise<unknown> {
    return (await this.request(method, this.base + path, body)).value;
  }

  async *list(path: string): AsyncGenerator<unknown> {
    for (let url: string | undefined = `${this.base}${path}?per_page=100`; url; ) {
      if (!url.startsWith(`${this.base}/`))
        throw new UserError(`The next page is not on ${this.base}, so the token is not sent there.`);
      const { value, headers } = await this.request('GET', url);
      if (!Array.isArray(value)) throw new UserError(`${this.base} gave no list. Check GITHUB_API_URL.`);
      yield* value;
      url = NEXT_PAGE.exec(headers.get('link') ?? '')?.[1];
    }
  }

  private async request(method: string, url: string, body?: object): Promise<{ value: unknown; headers: Headers }> {
    const { fetch, dispatcher } = this.client;
    const response = await fetch(url, {
      dispatcher,
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(30 * SECOND),
      headers: {
        accept: 'application/vnd.github+json',
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
        'user-agent': 'nextline',
        'x-github-api-version': '2022-11-28',
      },
    }).catch((error) => {
      throw new ApiError(0, causeOf(error.cause ?? error));
    });
    // A proxy's error page is no JSON.
    const value: unknown = await response.json().catch(() => undefined);
    if (response.ok) return { value, headers: response.headers };
    const message = isObject(value) && typeof value.message === 'string' ? value.message : response.statusText;
    throw new ApiError(response.status, message, waitOf(response, message));
  }
}
