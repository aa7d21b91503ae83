//! Puts a page's lines in reading order: column by column, between the lines that span the columns.

use super::lines::Line;

const MOST_NESTED_COLUMNS: usize = 4;

#[derive(PartialEq, Clone, Copy)]
enum Side {
    Left,
    Right,
    Both,
}

/// `lines` come from the top.
pub fn in_reading_order(lines: Vec<Line>) -> Vec<Line> {
    let mut ordered = Vec::with_capacity(lines.len());
    arrange(lines, MOST_NESTED_COLUMNS, &mut ordered);
    ordered
}

fn arrange(mut lines: Vec<Line>, depth: usize, ordered: &mut Vec<Line>) {
    let Some(edge) = column_edge(&lines).filter(|_| depth > 0) else {
        for row in lines.chunk_by_mut(|a, b| b.baseline - a.baseline < 0.3 * a.size) {
            row.sort_by(|a, b| a.left.total_cmp(&b.left));
        }
        return ordered.extend(lines);
    };
    let mut lines = lines.into_iter().peekable();
    while let Some(spans) = lines.peek().map(|line| side(line, edge) == Side::Both) {
        let band = std::iter::from_fn(|| lines.next_if(|line| (side(line, edge) == Side::Both) == spans));
        let (right, rest) = band.partition(|line| side(line, edge) == Side::Right);
        arrange(rest, depth - 1, ordered);
        arrange(right, depth - 1, ordered);
    }
}

fn side(line: &Line, edge: f32) -> Side {
    if line.right <= edge {
        Side::Left
    } else if line.left >= edge - line.size {
        Side::Right
    } else {
        Side::Both
    }
}

/// The left edge of a column that has another beside it; of several, the one with the most text on both sides.
fn column_edge(lines: &[Line]) -> Option<f32> {
    let mut starts: Vec<f32> = lines.iter().filter(|line| line.is_prose_wide()).map(|line| line.left).collect();
    starts.sort_by(f32::total_cmp);
    let edges = starts.chunk_by(|a, b| b - a < 1.5).filter(|aligned| aligned.len() >= 2).map(|aligned| aligned[0]);
    let beside = |edge: f32| -> f32 {
        let bands = lines.split(|line| side(line, edge) == Side::Both);
        let text_on = |band: &[Line], wanted: Side| -> f32 {
            band.iter().filter(|line| side(line, edge) == wanted && line.is_prose_wide()).map(Line::width).sum()
        };
        bands.map(|band| text_on(band, Side::Left).min(text_on(band, Side::Right))).sum()
    };
    let scored = edges.map(|edge| (edge, beside(edge))).filter(|(_, score)| *score > 0.0);
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(edge, _)| edge)
}
