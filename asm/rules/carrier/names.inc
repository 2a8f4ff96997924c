; The names that each file of the carrier game offers the others. Each routine's header is its reference.

; chart.s
.global hex_to_unit, start_to_hex, range_to_contact, range_to_objective, range_to_goal, range_to_leg, range_to_unit
.global range_to_row, terrain_at, sailable, side_blocked, bearing, fly_towards, steer, is_clear, find_waypoint
.global want_to_other, other_to_want, nudge, measure_sectors, weather_at, is_dark, crew_visibility, visibility
.global change_weather

; clock.s
.global count_losses

; computer.s
.global opening, opening_target, command_for_side, find_opening, list_destinations

; damage.s
.global arm_torpedoes, fire_at_foe, wound, fight_fires, hit_base, repair_base, strength_left

; decks.s
.global aboard, can_fly, own_deck_spot, normal_radius, extended_radius, transfer_range, suits, find_berth
.global lose_flying, lose_aircraft, wreck_aircraft, turn_round, rest_squadrons

; flights.s
.global plan_flight, is_transfer, count_offers, free_flight, order_flight, count_flight, fly_flights

; groups.s
.global muster, set_radar, ship_speed, status_of, full_tanks, printed_arcs, set_flags, clear_flags, group_knots
.global order_course, order_mission, order_speed, order_patrol, order_search, note_order, nearest_haven, follows
.global bring_arrivals, sail_groups, quarter_hour, nearest_contact, serve_units, cargo_left

; loops.s
.global for_units, take_unit, for_friends, for_contacts, for_enemies, for_ships, for_ships_of, for_flight
.global for_squadrons, for_squadrons_of, plane_of, class_of, side_of_ship, shifted, bits, product
.global quotient, clear_total, add_product, total_sixteenth, count_aircraft, chance, trials, begin_search, consider

; map.s
.global panel_used, locate, apparent_kind, refresh_hex, forget_selection, select, select_here, print_heading
.global print_unit_line

; news.s
.global report_fight, report, print_news, show_log, latest_alert

; orders.s
.global command_unit, choose_own_unit, choose_contact, choose_commands

; raids.s
.global performance, raid

; reports.s
.global show_ships, show_squadrons, print_squadron_headings, print_squadron, show_theatre

; search.s
.global send_report, age_sightings, sight_group, refresh_contact, searchers, fly_searches, watch_coasts

; state.s
.global day, hour, step, next_to_order, alerts, weather_now, weather_next, surprised, aircraft_lost_low
.global aircraft_lost_high, winnings_low, winnings_high, landed_low, landed_high, unit_arcs, unit_patrol
.global base_status, group_mission, group_flags, group_goal_x, group_goal_y, group_leg_x, group_leg_y
.global group_progress, group_heading, group_fuel, group_unloaded, seen_freshness, seen_x, seen_y, seen_ships
.global seen_as, report_x, report_y, report_delay, ship_group, ship_condition, squadron_aircraft, squadron_flying
.global squadron_vigour, squadron_duty, squadron_unit, squadron_ship, flight_phase, flight_home, flight_target
.global flight_x, flight_y, flight_altitude, flight_speed, flight_progress, flight_fuel, newest, news_kind
.global news_turn, news_unit, news_foe, news_detail, squadron_record, unit_side, unit_command, unit_kind
.global unit_radar, group_ships, group_speed, offered, listed

; surface.s
.global fight_surface_actions, patrol_submarines

; words.s
.global kind_names, mission_names, compass_names, weather_names, index_names, print_plane, print_class, print_ship
.global print_commander, print_unit, is_own, print_time
