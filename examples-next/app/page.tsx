export default function Home() {
  return <h1>A small shop</h1>;
}
