//! Writes small PDFs: each page is a content stream, in Helvetica on US Letter.

/// A page that is one grey picture.
pub const SCAN: &str = "612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID ee> EI";

pub fn line(x: usize, y: usize, size: usize, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

pub fn column(lines: &[&str]) -> String {
    lines.iter().enumerate().map(|(row, text)| line(60, 600 - 12 * row, 10, text)).collect()
}

/// Its front is on page 1, `finding` on page 2, and its references on page 3. The DOI ends in the title's length.
pub fn paper(title: &str, finding: &str) -> Vec<u8> {
    let front = [
        line(60, 720, 18, title),
        line(60, 690, 12, "First Author and Second Author"),
        line(60, 650, 12, "Abstract"),
        line(60, 630, 10, "We study stock."),
        line(60, 60, 8, &format!("Copyright 2019. doi:10.1000/x{}", title.len())),
    ];
    let references = line(60, 630, 12, "References") + &column(&["Third Author. Zeppelin freight. 1999."]);
    pdf(&[front.concat(), column(&[finding]), references])
}

pub fn pdf(pages: &[String]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let resources = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] /MediaBox [0 0 612 792] >>", pages.len()),
        "<< /Title (Microsoft Word - draft3.doc) >>".to_owned(),
    ];
    for content in pages {
        objects.push(format!("<< /Type /Page /Parent 2 0 R {resources} /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()));
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    format!("{file}{table}trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R >>\nstartxref\n{}\n%%EOF\n", file.len())
        .into()
}
