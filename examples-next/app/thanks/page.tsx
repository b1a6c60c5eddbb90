export const metadata = { title: 'Thank you', robots: { index: false } };

export default function Thanks() {
  return <h1>Thank you for your order</h1>;
}
