//! The rows and cells that cannot be read, each by its line.

const MOST_NAMED: usize = 1000;

#[derive(Default)]
pub struct Problems {
    named: Vec<(u32, String)>,
    unnamed: usize,
}

impl Problems {
    pub fn add(&mut self, line: u32, problem: impl FnOnce() -> String) {
        if self.named.len() < MOST_NAMED {
            self.named.push((line, problem()));
        } else {
            self.unnamed += 1;
        }
    }

    pub fn first(&self) -> Option<&(u32, String)> {
        self.named.first()
    }

    pub fn into_sentences(mut self) -> Vec<String> {
        self.named.sort_by_key(|(line, _)| *line);
        let mut sentences: Vec<_> =
            self.named.iter().map(|(line, problem)| format!("line {line}: {problem}")).collect();
        if self.unnamed > 0 {
            sentences.push(format!("Not listed: {} more, since only 1,000 problems are named.", self.unnamed));
        }
        sentences
    }
}
