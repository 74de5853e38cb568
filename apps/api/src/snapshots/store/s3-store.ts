import { Readable } from "node:stream";
import {
  AbortMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListMultipartUploadsCommand,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import type { NamedStore } from "./store.ts";

const SMALLEST_PART = 5 * 1024 * 1024;
/** Half of S3's limit, since the size is only a guess. */
const MOST_PARTS = 5000;
/** A plan waits for a look, and the client's own three tries would take minutes. */
const LOOK_MS = 20_000;

/** `s3://bucket/prefix`, with `?endpoint=` and `?region=` or the AWS variables. Credentials are the SDK's usual ones. */
export class S3Store implements NamedStore {
  readonly name: string;
  readonly #client: S3Client;
  readonly #bucket: string;
  readonly #prefix: string;

  constructor(url: URL) {
    const { env } = process;
    const endpoint = url.searchParams.get("endpoint") || env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined;
    this.#bucket = url.hostname;
    this.#prefix = decodeURIComponent(url.pathname)
      .replace(/^\/+/, "")
      .replace(/(?<=.)\/*$/, "/");
    this.name = `s3://${this.#bucket}/${this.#prefix}`;
    // The SDK is bundled, so what its later versions need is nothing to tell users, least of all amid a log of JSON.
    env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
    this.#client = new S3Client({
      endpoint,
      region: url.searchParams.get("region") || env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
      forcePathStyle: endpoint !== undefined,
      followRegionRedirects: endpoint === undefined,
      // Headgate reads every snapshot back, and not every S3 service knows AWS's newer checksums.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      requestHandler: { connectionTimeout: 5000, socketTimeout: 30_000 },
    });
  }

  async write(object: string, chunks: AsyncIterable<Uint8Array>, size: number): Promise<void> {
    await new Upload({
      client: this.#client,
      params: { ...this.#at(object), Body: Readable.from(chunks, { objectMode: false }) },
      partSize: Math.max(SMALLEST_PART, Math.ceil(size / MOST_PARTS)),
      queueSize: 2,
    }).done();
  }

  async *read(object: string): AsyncGenerator<Uint8Array> {
    yield* (await this.#client.send(new GetObjectCommand(this.#at(object)))).Body as Readable;
  }

  sizeOf(object: string): Promise<number | undefined> {
    return this.#client
      .send(new HeadObjectCommand(this.#at(object)), { abortSignal: AbortSignal.timeout(LOOK_MS) })
      .then(
        ({ ContentLength }) => ContentLength,
        (error) => (error.name === "NotFound" ? undefined : Promise.reject(error)),
      );
  }

  async list(prefix: string): Promise<string[]> {
    const { Bucket, Key: Prefix } = this.#at(prefix);
    const objects: string[] = [];
    for await (const page of paginateListObjectsV2({ client: this.#client }, { Bucket, Prefix, Delimiter: "/" }))
      for (const { Key = "" } of page.Contents ?? []) objects.push(Key.slice(this.#prefix.length));
    return objects;
  }

  async remove(object: string, unfinished: boolean): Promise<void> {
    const { Bucket, Key } = this.#at(object);
    await this.#client.send(new DeleteObjectCommand({ Bucket, Key }));
    if (!unfinished) return;
    const { Uploads = [] } = await this.#client.send(new ListMultipartUploadsCommand({ Bucket, Prefix: Key }));
    for (const { UploadId } of Uploads.filter((upload) => upload.Key === Key)) {
      await this.#client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId }));
    }
  }

  #at(object: string) {
    return { Bucket: this.#bucket, Key: this.#prefix + object };
  }
}
