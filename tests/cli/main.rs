//! Journeys through the real `almanac` program, each in a home of its own.

#![cfg(test)]

mod buying;
mod chat;
mod contract;
mod home;
mod importing;
mod memory;
mod privacy;
mod quality;
mod sales_files;
mod searching;
