// Made-up students answer the questions of some lessons. It gives each one's name and the text of
// their file, as the page itself writes it.
async (main, { lessons, size }) => {
  const load = (path) => import(new URL(path, main));
  const [progress, { answersCsv }, { judge, rightAnswers }, { describeAnswer }, { formOf }] =
    await Promise.all(
      ["progress", "write-answers", "marking", "answer-words", "measures"].map((name) =>
        load(`lessons/marker/${name}.js`),
      ),
    );
  const { fetchLesson } = await load("client/site-files.js");
  const { parseScene } = await load("scene/read.js");
  const { fetchFormulas, plainProse } = await load("state/formulas.js");
  const { signal } = new AbortController();
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const anyOf = (items) => items[Math.floor(random() ** 2 * items.length)];

  /** Some answers that a student might give, each with its mark. */
  async function likelyAnswers(scene, question) {
    const form = formOf(question);
    if (form === "goal") return [{ text: "0.1", isRight: true }];
    if (form === "code") return [{ text: "agrees", isRight: true }];
    const { values } = await rightAnswers(scene, question, signal);
    const near = (place, spread) =>
      place.map((at, axis) => {
        const [low, high] = scene.view[axis];
        return Number((at + spread * (random() + random() - 1) * (high - low)).toFixed(2));
      });
    const slips = question.mistakes.flatMap(({ value }) => value ?? []);
    const answers =
      {
        choice: () => [...question.choices.keys()],
        class: () => scene.classes.map(({ name }) => name),
        shape: () => [values[0], "line", "ellipse"],
        place: () =>
          /mean|boundary|region|rejected/.test(question.measure)
            ? Array.from({ length: 80 }, (_, at) => near(anyOf(values), at % 2 ? 0.03 : 0.3))
            : [...values, ...scene.points.slice(0, 8)],
      }[form]?.() ??
      [values[0], ...slips, ...[2, 0.5, 1.3, 0.1].map((by) => by * values[0])].map(String);
    const marked = [];
    for (const answer of answers) {
      const { isRight } = await judge(answer, question, scene, signal);
      marked.push({ text: describeAnswer(answer, question), isRight });
    }
    return marked;
  }

  const outlines = [];
  const questions = [];
  for (const file of lessons) {
    const { deck } = parseScene(await fetchLesson(file));
    await fetchFormulas(deck.scenes.map(({ slide }) => slide));
    outlines.push(progress.outlineOf(deck));
    for (const { step, key } of outlines.at(-1).questions) {
      const scene = deck.scenes[step - 1];
      const answers = await likelyAnswers(scene, scene.slide.question);
      questions.push({ key, answers, ease: 0.25 + 0.6 * random() });
    }
  }
  const files = [];
  for (let student = 1; student <= size; student++) {
    for (const { key, answers, ease } of questions) {
      const given = [];
      while (!given.at(-1)?.isRight && random() < (given.length ? 0.75 : 0.96)) {
        const isRight = random() < ease;
        given.push(anyOf(answers.filter((one) => one.isRight === isRight)) ?? answers[0]);
      }
      const { text: last = "", isRight = false } = given.at(-1) ?? {};
      progress.keepEntry(key, {
        ...{ ...progress.UNTRIED, first: given[0]?.text ?? "", last, isRight },
        ...{ attempts: given.length, isShown: !isRight && random() < 0.6 },
        time: 1.8e12 + Math.floor(random() * 6e8),
      });
    }
    const name = `Student ${student}`;
    files.push([name, await answersCsv(outlines, name, plainProse, `ID${student}X`).text()]);
  }
  progress.forgetAnswers(questions.map(({ key }) => key));
  return files;
};
