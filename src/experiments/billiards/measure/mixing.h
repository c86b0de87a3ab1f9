// Whether the standard errors of a game can be trusted. They take its blocks of time to be
// independent, which fails near melting, while a gas cools, and in a game that is too short.
#pragma once

#include "experiments/billiards/measure/order.h"

void billiards_report_mixing(const Statistics *statistics, const OrderMeasure *order, Point *point,
                             const RunContext *context);
