// The least that kafkajs needs to send messages that are already made: BROKERS TOPIC COUNT.
const { Kafka, Partitioners, logLevel } = require("kafkajs");

const [brokers, topic, count] = process.argv.slice(2);
const CHUNK = 10_000;

(async () => {
  const kafka = new Kafka({ brokers: brokers.split(","), logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  const messages = Array.from({ length: CHUNK }, (_, id) => ({
    key: Buffer.from(`key-${id}`),
    value: Buffer.from(`{"id":${id},"total":12.5}`),
  }));
  await producer.connect();
  for (let sent = 0; sent < Number(count); sent += CHUNK) await producer.send({ topic, messages, acks: -1 });
  await producer.disconnect();
})();
