//! The signature of a Tauri command as a TypeScript function that calls it.

use std::collections::BTreeSet;

use syn::{Attribute, Expr, FnArg, GenericArgument, Item, ItemFn, Lit, Meta, Pat, PathArguments, ReturnType, Type};

use crate::Result;

const HEAD: &str = "// Generated from src-tauri/src by `cargo test --workspace --test commands`. Do not edit it.

import { Channel, invoke } from \"@tauri-apps/api/core\";
";
/// Tauri fills these arguments in itself.
const INJECTED: [&str; 2] = ["State", "AppHandle"];

#[derive(Default)]
pub struct Module {
    /// The types from ts-rs that the calls use.
    pub imports: BTreeSet<String>,
    calls: String,
}

impl Module {
    pub fn add_commands(&mut self, source: &str) -> Result<()> {
        for item in syn::parse_file(source)?.items {
            let Item::Fn(function) = item else { continue };
            let Some(attribute) = function.attrs.iter().find(|attribute| is_command(attribute)) else { continue };
            let name = &function.sig.ident;
            if !matches!(attribute.meta, Meta::Path(_)) {
                return Err(format!("{name}: the options of #[tauri::command] are not translated").into());
            }
            self.add_call(&function).map_err(|error| format!("{name}: {error}"))?;
        }
        Ok(())
    }

    pub fn write(&self) -> String {
        let mut text = HEAD.to_owned();
        for name in &self.imports {
            text += &format!("import type {{ {name} }} from \"./types/{name}\";\n");
        }
        format!("{text}\nexport const commands = {{\n{}}};\n", self.calls)
    }

    fn add_call(&mut self, function: &ItemFn) -> Result<()> {
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for input in &function.sig.inputs {
            let FnArg::Typed(input) = input else { return Err("a command takes no self".into()) };
            let Pat::Ident(pattern) = &*input.pat else { return Err("each argument needs a plain name".into()) };
            let (outermost, _) = name_and_arguments(&input.ty)?;
            if INJECTED.contains(&outermost.as_str()) {
                continue;
            }
            let name = camel_case(&pattern.ident.to_string());
            parameters.push(format!("{name}: {}", self.translate(&input.ty)?));
            arguments.push(if outermost == "Channel" { format!("{name}: new Channel({name})") } else { name });
        }
        let result = match &function.sig.output {
            ReturnType::Default => "void".to_owned(),
            ReturnType::Type(_, result) => self.translate(result)?,
        };
        let documentation = Vec::from_iter(function.attrs.iter().filter_map(doc_line)).join(" ");
        if !documentation.is_empty() {
            self.calls += &format!("  /** {documentation} */\n");
        }
        let command = function.sig.ident.to_string();
        let arguments = if arguments.is_empty() { String::new() } else { format!(", {{ {} }}", arguments.join(", ")) };
        self.calls += &format!("  {}: ({}): Promise<{result}> =>\n", camel_case(&command), parameters.join(", "));
        self.calls += &format!("    invoke(\"{command}\"{arguments}),\n");
        Ok(())
    }

    fn translate(&mut self, rust: &Type) -> Result<String> {
        let (name, arguments) = name_and_arguments(rust)?;
        let mut inner = Vec::new();
        for argument in arguments {
            inner.push(self.translate(argument)?);
        }
        Ok(match (name.as_str(), inner.as_slice()) {
            ("()", []) => "void".to_owned(),
            ("bool", []) => "boolean".to_owned(),
            ("u32" | "u64" | "usize" | "i32" | "i64" | "f64", []) => "number".to_owned(),
            ("str" | "String" | "PathBuf" | "Secret", []) => "string".to_owned(),
            ("Response", []) => "ArrayBuffer".to_owned(),
            // An error rejects the promise.
            ("Result", [value]) => value.clone(),
            ("Option", [value]) => format!("{value} | null"),
            ("Vec", [value]) => format!("Array<{value}>"),
            ("BTreeMap", [key, value]) => format!("Record<{key}, {value}>"),
            ("Channel", [message]) => format!("(message: {message}) => void"),
            (_, []) => {
                self.imports.insert(name.clone());
                name
            }
            _ => return Err(format!("{name}<…> has no translation yet").into()),
        })
    }
}

fn is_command(attribute: &Attribute) -> bool {
    attribute.path().segments.last().is_some_and(|segment| segment.ident == "command")
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else { return None };
    let Expr::Lit(value) = &pair.value else { return None };
    let Lit::Str(line) = &value.lit else { return None };
    pair.path.is_ident("doc").then(|| line.value().trim().to_owned())
}

/// `Vec<Turn>` gives "Vec" and `Turn`. References and lifetimes mean nothing in JSON.
fn name_and_arguments(rust: &Type) -> Result<(String, Vec<&Type>)> {
    let path = match rust {
        Type::Reference(reference) => return name_and_arguments(&reference.elem),
        Type::Tuple(tuple) if tuple.elems.is_empty() => return Ok(("()".to_owned(), Vec::new())),
        Type::Path(path) => &path.path,
        _ => return Err("only a named type is translated".into()),
    };
    let last = path.segments.last().ok_or("a type has no name")?;
    let mut arguments = Vec::new();
    if let PathArguments::AngleBracketed(bracketed) = &last.arguments {
        for argument in &bracketed.args {
            if let GenericArgument::Type(inner) = argument {
                arguments.push(inner);
            }
        }
    }
    Ok((last.ident.to_string(), arguments))
}

fn camel_case(snake_case: &str) -> String {
    let mut words = snake_case.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}
