#include <salvo/host/run.hpp>

#include "support/market_screens.hpp"

int main(int argc, char** argv) { return salvo::run<salvo::test::Market>(argc, argv, salvo::test::market_info()); }
