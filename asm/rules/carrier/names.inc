; The names that each file of the carrier game offers the others. Each routine's header is its reference.

; captains.s
.global think, find_leader, nearest_contact

; chart.s
.global hex_to_unit, start_to_hex, range_to_contact, range_to_objective, range_to_goal, range_to_leg, range_to_unit
.global range_to_row, terrain_at, sailable, side_blocked, pull_hex, own_hex, foe_hex, range_to_foe, unit_y_to_hex

; computer.s
.global command_for_side, keep_patrol, set_speed

; courses.s
.global direct_striking_force, direct_bombarding_group, direct_patrol, find_ward, find_quarry, full_load_radius
.global mission_of

; damage.s
.global arm_torpedoes, fire_at_foe, lose_status, fight_fires, hit_base, repair_base, strength_left

; decks.s
.global aboard, can_fly, own_deck_spot, normal_radius, extended_radius, transfer_range, suits, find_berth
.global lose_flying, lose_aircraft, wreck_aircraft, turn_round, rest_squadrons

; delegate_phase.s
.global is_delegated, choose_commands

; fields.s
.global class_of, side_of_ship, size_of_ship, size_of_class, first_group, first_status, squadron_byte, plane_of
.global fire_of, flies_at_night, has_torpedo
.global experience_of, admin_of, vigour_of, set_base, role_of_plane, speed_of_plane, crew_of_plane

; flights.s
.global flight_to_hex, hex_to_flight, count_flight, fly_flights, end_if_empty, stand_down

; groups.s
.global muster, set_radar, ship_speed, status_of, full_tanks, scenario_arcs, set_flags, clear_flags, group_knots
.global cargo_left

; landings.s
.global land_flight

; lists.s
.globalzp list_length, side_listed
.global order_from_list, choose_contact, report_units, list_known_units, add_to_list
.global choose_listed_unit, end_empty_page, print_group_columns, choose_one_across

; loops.s
.global for_units, take_unit, for_friends, for_contacts, for_enemies, for_ships, for_ships_of, for_flight
.global for_squadrons, for_squadrons_of, product_chance, shifted, bits, product, quotient
.global clear_total, add_product, total_sixteenth, count_aircraft, chance, trials, trials_for
.global for_ever_seen, begin_search, consider

; map.s
.globalzp marked_x, marked_y
.global locate, range_to_known, is_here, apparent_kind, refresh_hex, objective_here
.global locate_objective, move_mark, is_own_flight, refresh_units, add_layer

; missions.s
.global order_course, set_goal, order_mission, order_speed, order_patrol, order_search, note_order, take_mission
.global nearest_haven, follows

; news.s
.global note_attack, note_fight, report_fight, report_hit, note_cause, report, print_news, latest_alert

; orders.s
.global take_own_unit, strike_from_here, command_unit, may_command

; panel.s
.global panel_used, print_heading, print_unit_title

; plans.s
.global plan_usual_flight, plan_flight, is_transfer, count_offers, free_flight, order_flight, deck_steps

; raids.s
.global performance, raid, expect_hits

; reach.s
.global viewed, view_reach, show_reach, hide_reach, add_reach

; reports.s
.global show_ships, show_squadrons, print_squadron_headings, print_squadron

; sailing.s
.global bring_arrivals, two_hexes_towards, set_leg, sail_groups, quarter_hour

; scoring.s
.global tally_scores, count_losses, judge

; search.s
.global send_report, age_sightings, sight_group, refresh_contact, searchers, fly_searches, watch_coasts

; selecting.s
.globalzp selected
.global last_own, forget_selection, select, select_here

; services.s
.global serve_units, forfeit_of

; state.s
.global day, hour, step, next_to_order, alerts, weather_now, weather_next, surprised, aircraft_lost_low
.global aircraft_lost_high, winnings_low, winnings_high, winnings_top, landed_low, landed_high, approach, unit_arcs
.global base_status, group_mission, group_flags, group_goal_x, group_goal_y, group_leg_x, group_leg_y
.global group_progress, group_heading, group_fuel, group_baffled, group_unloaded, seen_freshness, seen_x, seen_y
.global seen_ships, seen_as, report_x, report_y, report_delay, ship_group, ship_condition, squadron_aircraft
.global squadron_flying, squadron_vigour, squadron_duty, squadron_unit, squadron_ship, flight_phase, flight_home
.global flight_target, flight_x, flight_y, flight_altitude, flight_speed, flight_progress, flight_fuel
.global unit_side, unit_command, unit_kind, unit_radar, unit_target, group_ships, group_speed, offered, listed

; steering.s
.global bearing, fly_towards, steer, is_clear, find_waypoint, want_to_other, other_to_want, nudge

; strikes.s
.global ask_transfer, ask_strike, list_destinations

; surface.s
.global fight_surface_actions, patrol_submarines, boat_to_ship

; targets.s
.globalzp opening, new_targets
.global find_opening, direct_aircraft

; weather.s
.global measure_sectors, weather_at, is_dark, crew_visibility, visibility, change_weather

; words.s
.global kind_names, mission_names, weather_names, index_names, print_plane, print_class, print_ship
.global print_commander, print_unit, is_own, print_hexes, print_seen_heading, print_age, print_time, print_date
.global print_minutes, print_compass, date_of

; scenario_events.s
.global clear_figures, is_due, day_due, impose_weather, battle_ended
